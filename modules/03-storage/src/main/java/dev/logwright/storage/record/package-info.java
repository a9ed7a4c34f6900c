/**
 * Kafka's record batch format, version ("magic") 2: the same bytes in a producer's request, in a segment file and in a
 * consumer's reply.
 *
 * <p>A {@link dev.logwright.storage.record.RecordBatch} is a {@link dev.logwright.storage.record.BatchHeader} followed
 * by {@link dev.logwright.storage.record.LogRecord}s, which may be compressed together. Records give their offsets and
 * timestamps as distances from the header's, so a broker numbers a whole batch by overwriting eight bytes.
 *
 * <p>Start with {@code Varints}, {@code RecordEncoding} and {@code HeaderEncoding}, which are the format. {@code
 * BatchBuilder} then makes a batch, {@code RecordBatch} views one, and {@code RecordReader} reads its records. The
 * producer's fields and {@code TransactionMarker} can wait until chapter 10.
 *
 * <p>These bytes come from strangers and from damaged disks. Whatever they hold, reading them either succeeds or throws
 * {@link dev.logwright.storage.record.CorruptBatchException}, and no length in them is believed before it is checked.
 *
 * <p>Unlike Kafka, this package does not read the formats from before 2017 (magic 0 and 1), and it bounds both a
 * batch's decompressed size and a record's number of headers.
 */
@NullMarked
package dev.logwright.storage.record;

import org.jspecify.annotations.NullMarked;
