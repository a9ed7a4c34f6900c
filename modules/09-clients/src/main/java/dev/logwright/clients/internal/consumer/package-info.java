/**
 * <b>Internal.</b> The consumer's core. Start at {@code ConsumerCore}. Each assigned partition has a {@code Cursor}, which
 * holds the position and whatever has been fetched beyond it. The {@code Locator} gives the cursors their positions, the
 * {@code Fetcher} refills them from their leaders, and a poll empties them.
 *
 * <p>The position moves only as records are handed over, so a failed fetch loses nothing: the next starts at the same
 * place. A seek replaces the cursor, so the answer to an earlier request lands in one that nobody reads. A position
 * also has a leader epoch, by which a new leader can say whether its log still reaches that far.
 *
 * <p>Kafka's consumer retries an unreachable partition silently for ever; ours reports it after {@code
 * default.api.timeout.ms}, and then goes on trying. Ours uses no fetch sessions.
 */
@NullMarked
package dev.logwright.clients.internal.consumer;

import org.jspecify.annotations.NullMarked;
