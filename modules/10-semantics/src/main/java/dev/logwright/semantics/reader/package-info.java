/**
 * The consumer's share of a transaction. A broker sends its log as it is, aborted records and all, and only lists the
 * aborted transactions beside it. Leaving them out is up to the reader, here as in Kafka.
 */
@NullMarked
package dev.logwright.semantics.reader;

import org.jspecify.annotations.NullMarked;
