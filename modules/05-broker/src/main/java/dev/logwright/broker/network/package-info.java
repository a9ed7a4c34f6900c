/**
 * From bytes on a socket to a call on a {@link dev.logwright.broker.network.Handler}, and back.
 *
 * <p>Start with {@code Handler}, and then read {@code Session}, which serves one connection.
 *
 * <p>Everyone shares one thread and one heap, so this is also where a client is kept from harming the others. One that
 * sends faster than it is served stops being read. One that sends nonsense, holds too much memory or does nothing for
 * too long is disconnected.
 *
 * <p>Kafka serves one request of a connection at a time. So does Logwright, except that a run of Produce requests may
 * overlap: their appends still happen in order, and only their waiting is shared.
 */
@NullMarked
package dev.logwright.broker.network;

import org.jspecify.annotations.NullMarked;
