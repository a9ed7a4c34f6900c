package dev.logwright.storage;

import dev.logwright.runtime.Disk;
import dev.logwright.runtime.DiskFile;
import dev.logwright.storage.record.BatchBuilder;
import dev.logwright.storage.record.BatchHeader;
import dev.logwright.storage.record.Compression;
import dev.logwright.storage.record.RecordBatch;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * Makes a damaged log usable again, at the price of a hole where the damage was. This happens only when the operator has
 * asked for it, by making a file named {@code salvage} in the partition's directory. Each segment keeps its batches up
 * to the first flaw, and the bytes from there on are saved in a file of their own.
 */
final class Salvage {
    private static final String REQUEST = "salvage";
    private static final int COPY_BYTES = 64 * 1024;

    private final Disk disk;
    private final Path directory;
    private final int indexIntervalBytes;
    private final long now;
    private final RecoveryReport.Builder report;

    /** The leader epoch of the last batch that was kept. */
    private int lastEpoch;

    Salvage(Disk disk, Path directory, int indexIntervalBytes, long now, RecoveryReport.Builder report) {
        this.disk = disk;
        this.directory = directory;
        this.indexIntervalBytes = indexIntervalBytes;
        this.now = now;
        this.report = report;
    }

    static boolean isRequested(Disk disk, Path directory) {
        return disk.exists(directory.resolve(REQUEST));
    }

    /** Leaves a checkpoint of whatever was good, for ordinary recovery to go on from. */
    void run() throws IOException {
        Checkpoint old = Checkpoint.read(disk, directory).orElse(Checkpoint.NEW_LOG);
        for (SegmentState listed : old.segments()) {
            Recovery.finishSwap(disk, directory, listed, report);
        }
        List<Path> files = disk.list(directory);
        long start = Math.max(StartMarker.read(files), old.startOffset());
        var row = new ArrayList<SegmentState>();
        long end = 0;
        NavigableSet<Long> bases = SegmentFiles.offsetsIn(files, ".log");
        for (long base : bases) {
            if (base >= end) {
                reportHole(Math.max(start, end), base);
                row.add(keepGoodBatches(base, gapsEnd(old, base, bases)));
                end = row.get(row.size() - 1).nextOffset();
            } else {
                Path overlapping = SegmentFiles.of(directory, base).log();
                disk.rename(overlapping, damaged(overlapping, 0));
                report.repaired("set aside " + Disks.name(overlapping) + ", which overlaps the segment before it");
            }
        }
        // Consumers may have seen the offsets that were lost, so they are never given to other records.
        long knownEnd = Math.max(start, old.last().nextOffset());
        if (row.isEmpty() || end < knownEnd) {
            extendTo(knownEnd, row, Math.max(start, end));
        }
        disk.syncDirectory(directory);
        new Checkpoint(Math.max(start, row.get(0).baseOffset()), Checkpoint.Cleaned.NOTHING, row)
                .write(disk, directory);
        disk.delete(directory.resolve(REQUEST));
    }

    /** Ends the row with an empty segment at {@code knownEnd}, across whatever hole begins at {@code holeStart}. */
    private void extendTo(long knownEnd, List<SegmentState> row, long holeStart) throws IOException {
        if (holeStart < knownEnd) {
            reportHole(holeStart, knownEnd);
            // The bridge needs this name. A segment that has it is empty, or the hole would not reach so far.
            row.removeIf(segment -> segment.baseOffset() == knownEnd - 1);
            row.add(bridgeTo(knownEnd));
        }
        SegmentFiles.of(directory, knownEnd).create(disk);
        row.add(SegmentState.empty(knownEnd));
    }

    /** Returns the offset by which any gaps in a segment must be over: its known end, or else the next one's start. */
    private static long gapsEnd(Checkpoint old, long base, NavigableSet<Long> bases) {
        return old.segments().stream()
                .filter(listed ->
                        listed.baseOffset() == base && !listed.summary().isEmpty())
                .map(SegmentState::nextOffset)
                .findFirst()
                .or(() -> Optional.ofNullable(bases.higher(base)))
                .orElse(base);
    }

    /** A gap that compaction left looks like a damaged base offset, except that what follows agrees with it. */
    private static boolean isAfterGap(BatchFile batches, int position, BatchHeader header, long due, long gapsEnd)
            throws IOException {
        long following = batches.headerAt(position + header.sizeInBytes())
                .map(BatchHeader::baseOffset)
                .orElse(gapsEnd);
        return header.baseOffset() > due && header.nextOffset() <= Math.min(following, gapsEnd);
    }

    private SegmentState keepGoodBatches(long base, long gapsEnd) throws IOException {
        SegmentFiles paths = SegmentFiles.of(directory, base);
        SegmentState empty = new SegmentRecovery(disk, directory, indexIntervalBytes, now, report).resetIndexes(base);
        try (var files = new OpenFiles(disk)) {
            var segment = new Segment(files, paths, empty);
            BatchFile batches = BatchFile.whole(paths.log(), segment.file());
            int end = 0;
            int before;
            // A scan stops at every gap in the offsets, so scan again from each until that gets no further.
            do {
                before = end;
                long due = segment.summary().nextOffset();
                BatchHeader header = batches.headerAt(end).orElse(null);
                if (header != null && isAfterGap(batches, end, header, due, gapsEnd)) {
                    due = header.baseOffset();
                }
                end = TailScan.scan(batches, end, due, batch -> {
                    segment.adopt(batch, indexIntervalBytes, now);
                    lastEpoch = batch.leaderEpoch();
                });
            } while (end > before);
            report.verified(end);
            moveOut(paths.log(), segment.file(), end);
            paths.sync(disk);
            return segment.state();
        }
    }

    /** A consumer moves on only by reading a batch. Without this empty one it would wait in a hole at the log's end. */
    private SegmentState bridgeTo(long offset) throws IOException {
        RecordBatch empty = new BatchBuilder(Compression.NONE)
                .append(now, null, null)
                .build()
                .retain(Log.ALREADY_BOUNDED, record -> false, OptionalLong.empty());
        empty.stampBaseOffset(offset - 1);
        empty.stampLeaderEpoch(lastEpoch);
        SegmentFiles paths = SegmentFiles.of(directory, offset - 1);
        paths.create(disk);
        try (var files = new OpenFiles(disk)) {
            var segment = new Segment(files, paths, SegmentState.empty(offset - 1));
            segment.append(empty, indexIntervalBytes, now);
            paths.sync(disk);
            return segment.state();
        }
    }

    /** Cuts a file at {@code from}, once the bytes from there on are safe in a file of their own. */
    private void moveOut(Path path, DiskFile file, int from) throws IOException {
        long size = file.size();
        if (from == size) {
            return;
        }
        Path saved = damaged(path, from);
        try (DiskFile copy = Disks.create(disk, saved)) {
            for (long at = from; at < size; at += COPY_BYTES) {
                ByteBuffer bytes = ByteBuffer.allocate((int) Math.min(COPY_BYTES, size - at));
                file.read(bytes, at);
                copy.write(bytes.flip(), at - from);
            }
            copy.sync();
        }
        disk.syncDirectory(directory);
        file.truncate(from);
        report.cut(path, size - from, "they begin with damage, and are now in " + Disks.name(saved));
    }

    private void reportHole(long from, long to) {
        if (from < to) {
            report.repaired("has no records from offset " + from + " to " + (to - 1));
        }
    }

    private static Path damaged(Path log, int position) {
        return log.resolveSibling(Disks.name(log) + "." + position + ".damaged");
    }
}
