/**
 * Clients for Logwright and for Apache Kafka: a {@link dev.logwright.clients.Producer}, a {@link
 * dev.logwright.clients.Consumer} and an {@link dev.logwright.clients.Admin}. With {@link
 * dev.logwright.pubsub.TopicPartition}, this package and {@code avro} are all that a program may rely on.
 *
 * <p>Each client is a thin blocking shell round a core that runs on a thread of its own, so any number of threads may
 * share one. Close it to end that thread. Every wait has a deadline, and what goes wrong in the cluster is a {@link
 * dev.logwright.clients.ClientException} whose message is one sentence.
 *
 * <p>The names of methods and settings are Kafka's. Unlike Kafka's clients, these refuse a setting that they do not
 * know, the consumer is thread-safe, and the admin client's calls block.
 */
@NullMarked
package dev.logwright.clients;

import org.jspecify.annotations.NullMarked;
