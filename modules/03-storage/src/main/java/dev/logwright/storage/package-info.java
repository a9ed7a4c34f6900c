/**
 * A partition's log on disk. A {@link dev.logwright.storage.DataDirectory} hands out one {@link
 * dev.logwright.storage.Log} for each partition, and the log is a row of <em>segments</em>: files of record batches,
 * each with two sparse indexes. Only the last one, the <em>active</em> segment, is ever appended to.
 *
 * <p>The <em>checkpoint</em> lists the segments, and how much of each is known to be whole and synced. That is the
 * <em>known-good point</em>. A flaw after it is a write that a crash interrupted, and recovery cuts it off. A flaw before
 * it is damage, and takes the log offline. Every change to the row of segments keeps one rule: first say so durably,
 * and only then touch the files.
 *
 * <p>A good order to read in:
 *
 * <ol>
 *   <li>Writing: {@code Log}, {@code Segments}, {@code Segment}, {@code Flusher}, {@code Checkpointer}.
 *   <li>Reading: {@code LogReader}, {@code SegmentSearch}, {@code OffsetIndex}, {@code TimeIndex}, {@code
 *       SegmentRegion}.
 *   <li>After a crash: {@code Recovery}, {@code SegmentRecovery}, {@code TailScan}, {@code Salvage}.
 *   <li>Forgetting: {@code Trimmer}, {@code Retention}, {@code Truncation}, {@code Cleaner}, {@code CompactionRule}.
 * </ol>
 *
 * <p>The segment and index files are in Apache Kafka's formats. Kafka differs in the rest: it maps its indexes into
 * memory and keeps every segment open, its checkpoints hold one offset for each partition rather than a list of
 * segments, and a storage failure takes a whole directory offline rather than one partition.
 */
@NullMarked
package dev.logwright.storage;

import org.jspecify.annotations.NullMarked;
