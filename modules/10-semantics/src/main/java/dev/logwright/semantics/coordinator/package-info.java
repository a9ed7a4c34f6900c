/**
 * The transaction coordinator: a two-phase commit whose decisions are kept in a replicated log.
 *
 * <p>A producer's <em>transactional id</em> hashes to one partition of {@code __transaction_state}, whose leader is its
 * coordinator. The producer names each partition before it writes there. To end the transaction the coordinator first
 * commits its decision to that log, and only then has a marker written to each partition. If it dies in between, its
 * successor reads the decision and sends the markers again.
 *
 * <p>An id has one producer at a time. A new one gets a higher epoch, which aborts what the last had open and fences it.
 *
 * <p>Start with {@code Transaction}, which is an id's state. {@code TransactionRule} decides how a producer's requests
 * change that, and {@code Succession} who owns the id; {@code ProducerRequests} applies both. A {@code Shard} stores
 * the outcome, and starts a {@code MarkerRound} for the second phase. {@code Peers} carries that to the partitions' leaders.
 *
 * <p>Unlike Kafka's, producer ids are random and not handed out by the controller, and a partition recognizes a marker that
 * comes twice. Kafka's newer protocol, which raises the epoch with every transaction, is not offered.
 */
@NullMarked
package dev.logwright.semantics.coordinator;

import org.jspecify.annotations.NullMarked;
