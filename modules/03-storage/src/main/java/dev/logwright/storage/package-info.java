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
 * <p>A log belongs to its event loop, but syncs and other slow work are <em>offloaded</em> to a worker. So a change
 * such as a checkpoint or a truncation is a chain of futures, and other tasks run between its steps. Two classes keep
 * that safe, and you will meet them throughout:
 *
 * <ul>
 *   <li>Each such change is a <em>chore</em>. A log's chores wait in one {@code Lane}, and run one at a time.
 *   <li>Each use of the disk goes through the log's {@code Guard}. After a <em>refusal</em>, a failure that changed
 *       nothing, the log carries on. After any other it goes <em>offline</em>.
 * </ul>
 *
 * <p>A good order to read in, after the {@code record} package:
 *
 * <ol>
 *   <li>Writing: {@code Log}, {@code Segments}, {@code Segment}, {@code SegmentLayout}.
 *   <li>Reading: {@code LogReader}, {@code SegmentSearch}, {@code OffsetIndex}, {@code TimeIndex}, {@code Leases},
 *       {@code SegmentRegion}.
 *   <li>Syncing: {@code Lane}, {@code Guard}, {@code LogParts}, {@code Flusher}, {@code Checkpointer}, {@code
 *       Checkpoint}.
 *   <li>After a crash: {@code DataDirectory}, {@code LogLoader}, {@code Recovery}, {@code SegmentRecovery}, {@code
 *       TailScan}.
 *   <li>Retention: {@code Retention}, {@code Trimmer}.
 *   <li>Compaction: {@code CompactionRule}, {@code CleanerPass}, {@code CleanerPlan}, {@code Cleaner}.
 * </ol>
 *
 * <p>Leave {@code Truncation}, {@code FreshStart} and leader epochs until chapter 7, and {@code Notes} and {@code
 * MarkerRule} until chapter 10. {@code Salvage} is the operator's last resort after damage.
 *
 * <p>The segment and index files are in Apache Kafka's formats. Kafka differs in the rest: it maps its indexes into
 * memory and keeps every segment open, its checkpoints hold one offset for each partition rather than a list of
 * segments, and a storage failure takes a whole directory offline rather than one partition.
 */
@NullMarked
package dev.logwright.storage;

import org.jspecify.annotations.NullMarked;
