package dev.logwright.storage;

import dev.logwright.runtime.Disk;
import dev.logwright.runtime.DiskFile;
import dev.logwright.storage.record.LogRecord;
import dev.logwright.storage.record.RecordBatch;
import dev.logwright.storage.record.RecordReader;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The slow half of compaction, which runs away from the loop, one step at a time. A pass first reads the keys that are
 * new since the last one, as many as fit its map: {@link #readKeys}. Then it copies the segments up to there, without
 * the records that those keys have replaced: {@link #copy}.
 *
 * <p>A control batch holds a transaction's marker. Pass over those, and aborted batches, until chapter 10.
 */
final class CleanerPass {
    private final Disk disk;
    private final Path directory;
    private final LogConfig config;
    private final CleanerPolicy policy;
    private final BooleanSupplier calledOff;
    private final KeyMap keys;
    private final MarkerRule markers = new MarkerRule();
    private final long tombstoneLimit;

    /** How far earlier passes came. */
    private final long cleanedBefore;

    private long tombstonesDue = Long.MAX_VALUE;
    private @Nullable Integer previousEpoch;

    CleanerPass(
            Disk disk, Path directory, LogConfig config, CleanerPolicy policy, BooleanSupplier calledOff, KeyMap keys) {
        this.disk = disk;
        this.directory = directory;
        this.config = config;
        this.policy = policy;
        this.calledOff = calledOff;
        this.keys = keys;
        cleanedBefore = keys.end();
        tombstoneLimit = policy.tombstoneLimit();
    }

    /** Returns how far the log will have been cleaned when this pass is over. */
    Checkpoint.Cleaned progress() {
        return new Checkpoint.Cleaned(keys.end(), tombstonesDue);
    }

    void readKeys(List<SegmentState> dirty) throws IOException {
        for (SegmentState segment : dirty) {
            if (!forEachBatch(segment, this::readKeysOf)) {
                return;
            }
            keys.endAt(segment.nextOffset());
        }
    }

    /** Writes what is left of some neighbouring segments as one, under a swap name, and makes that durable. */
    SegmentState copy(List<SegmentState> group, long now) throws IOException {
        SegmentState first = group.get(0);
        long generation = first.generation() + 1;
        SegmentFiles paths = SegmentFiles.swap(directory, first.baseOffset(), generation);
        try (var files = new OpenFiles(disk)) {
            paths.create(disk);
            var copy = new Segment(files, paths, SegmentState.empty(first.baseOffset()));
            for (SegmentState source : group) {
                forEachBatch(source, batch -> {
                    copyBatch(batch, source, copy, now);
                    return true;
                });
            }
            paths.sync(disk);
            disk.syncDirectory(directory);
            // The copy covers all the group's offsets, even if the last of its records are gone.
            long end = group.get(group.size() - 1).nextOffset();
            return copy.state().with(copy.summary().endingAt(end), generation);
        } catch (RefusedException | StorageException e) {
            paths.deleteDurably(disk);
            throw e;
        }
    }

    /** Returns false if the map filled up, and then it ends at the first record that did not fit. */
    private boolean readKeysOf(RecordBatch batch) {
        if (batch.header().isControl() || policy.isAborted(batch.header()) || batch.nextOffset() <= keys.end()) {
            return true;
        }
        try (RecordReader records = batch.reader(Log.ALREADY_BOUNDED)) {
            while (records.hasNext()) {
                LogRecord record = records.next();
                ByteBuffer key = record.key();
                if (key != null && record.offset() >= keys.end() && !keys.put(key, record.offset())) {
                    keys.endAt(record.offset());
                    return false;
                }
            }
        }
        return true;
    }

    private void copyBatch(RecordBatch batch, SegmentState source, Segment copy, long now) throws IOException {
        // If the map filled up within a segment, the rest of that segment is copied as it is.
        RecordBatch left = batch.baseOffset() >= keys.end() ? batch : whatIsLeftOf(batch, now);
        // The last batch stays even if it is empty, so that a consumer always finds something to carry it to the end.
        boolean last = batch.nextOffset() >= keys.end();
        // So does the first of a leader epoch, because replicas compare where their epochs begin.
        boolean opensEpoch =
                previousEpoch != null && previousEpoch != batch.header().leaderEpoch();
        previousEpoch = batch.header().leaderEpoch();
        if (left.recordCount() > 0 || last || opensEpoch || policy.mustKeep(batch.header())) {
            if (left.sizeInBytes() > Integer.MAX_VALUE - copy.summary().size()) {
                throw new RefusedException(copy.paths().log() + " would be larger than a segment can be");
            }
            copy.append(left, config.indexIntervalBytes(), source.summary().maxTimestamp());
        }
    }

    private RecordBatch whatIsLeftOf(RecordBatch batch, long now) {
        if (batch.header().isControl()) {
            return cleanMarker(batch, now);
        }
        RecordBatch left = policy.isAborted(batch.header()) ? emptied(batch) : clean(batch, now);
        markers.noteWhatIsLeft(left.header());
        return left;
    }

    private RecordBatch cleanMarker(RecordBatch marker, long now) {
        OptionalLong oldHorizon = marker.header().deleteHorizon();
        OptionalLong horizon = markers.horizon(marker.header(), config.deleteHorizonFrom(now));
        // Readers are told of an abort until a whole pass has gone by it, and until then they need its marker.
        boolean held = marker.nextOffset() > Math.min(tombstoneLimit, cleanedBefore);
        if (!held && horizon.orElse(Long.MAX_VALUE) <= now) {
            return emptied(marker);
        }
        noteDue(horizon, held, now);
        return horizon.equals(oldHorizon) ? marker : marker.retain(Log.ALREADY_BOUNDED, record -> true, horizon);
    }

    private static RecordBatch emptied(RecordBatch batch) {
        return batch.retain(Log.ALREADY_BOUNDED, record -> false, OptionalLong.empty());
    }

    /** Applies the {@link CompactionRule} to a batch. It looks first, so that one that stays whole is not rebuilt. */
    private RecordBatch clean(RecordBatch batch, long now) {
        OptionalLong oldHorizon = batch.header().deleteHorizon();
        // While some replica still needs its tombstones, a batch is judged as if it had no horizon.
        boolean held = batch.nextOffset() > tombstoneLimit;
        OptionalLong inForce = held ? OptionalLong.empty() : oldHorizon;
        Predicate<LogRecord> keeps = record -> CompactionRule.keeps(record, keys, inForce, now);
        int kept = 0;
        boolean keepsTombstone = false;
        try (RecordReader records = batch.reader(Log.ALREADY_BOUNDED)) {
            while (records.hasNext()) {
                LogRecord record = records.next();
                if (keeps.test(record)) {
                    kept++;
                    keepsTombstone |= record.hasKey() && record.isTombstone();
                }
            }
        }
        OptionalLong horizon =
                CompactionRule.horizon(batch.header(), keepsTombstone, keys, now, config.deleteRetentionMs());
        noteDue(horizon, held, now);
        boolean unchanged = kept == batch.recordCount() && horizon.equals(oldHorizon);
        return unchanged ? batch : batch.retain(Log.ALREADY_BOUNDED, keeps, horizon);
    }

    /** Remembers the earliest horizon, so that compaction comes back then even if nothing more is written. */
    private void noteDue(OptionalLong horizon, boolean held, long now) {
        long due = horizon.orElse(Long.MAX_VALUE);
        if (held && due <= now) {
            // Left as overdue, it would have the whole log copied again and again for as long as a replica is away.
            due = config.deleteHorizonFrom(now);
        }
        tombstonesDue = Math.min(tombstonesDue, due);
    }

    private interface BatchVisitor {
        boolean passes(RecordBatch batch) throws IOException;
    }

    /** Returns whether the visitor passed every batch. */
    private boolean forEachBatch(SegmentState segment, BatchVisitor visitor) throws IOException {
        Path path = SegmentFiles.of(directory, segment.baseOffset()).log();
        try (DiskFile file = Disks.openExisting(disk, path)) {
            var batches = new BatchFile(path, file, segment.size());
            int end = batches.walk(segment.summary(), 0, (position, header) -> {
                if (calledOff.getAsBoolean()) {
                    throw new StorageException("compaction was called off");
                }
                return visitor.passes(batches.read(position, header));
            });
            return end == segment.size();
        }
    }
}
