/**
 * Apache Avro records as keys and values. A message carries only the fingerprint of the schema that wrote it. The schema
 * itself is kept once, in a compacted topic, and a {@link dev.logwright.clients.avro.SchemaRegistry} finds it there.
 *
 * <p>A <em>subject</em> is the keys or the values of one topic. Every schema of a subject must be able to read what
 * every other wrote, so producers and consumers can be upgraded in any order, and a topic can be read from its start.
 *
 * <p>To read the code, follow a record through {@code AvroSerializer} and {@code AvroDeserializer}. {@code SchemaEvolution}
 * says which schemas go together, and {@code SchemaLog} how clients agree on that.
 *
 * <p>Apache Kafka leaves schemas to other products, whose registry is a server that gives out numbers. Here there is no
 * server: each client reads the topic, and the order of its log settles a race. Messages are in Avro's own single-object
 * encoding, so they mean the same in any cluster.
 */
@NullMarked
package dev.logwright.clients.avro;

import org.jspecify.annotations.NullMarked;
