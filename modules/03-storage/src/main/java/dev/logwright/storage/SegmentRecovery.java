package dev.logwright.storage;

import dev.logwright.runtime.Disk;
import dev.logwright.runtime.DiskFile;
import java.io.IOException;
import java.nio.file.Path;

/** Brings one segment back into a state that can be trusted. */
final class SegmentRecovery {
    private final Disk disk;
    private final Path directory;
    private final int indexIntervalBytes;
    private final long now;
    private final RecoveryReport.Builder report;
    private final RisingEpochs epochs = new RisingEpochs();

    SegmentRecovery(Disk disk, Path directory, int indexIntervalBytes, long now, RecoveryReport.Builder report) {
        this.disk = disk;
        this.directory = directory;
        this.indexIntervalBytes = indexIntervalBytes;
        this.now = now;
        this.report = report;
    }

    /** Checks what the checkpoint says of a segment, without reading its batches unless an index must be rebuilt. */
    SegmentState checkKnownGood(SegmentState known, boolean mayHaveGrown) throws IOException {
        SegmentFiles paths = SegmentFiles.of(directory, known.baseOffset());
        try (var files = new OpenFiles(disk)) {
            var segment = new Segment(files, paths, known);
            long size = segment.file().size();
            if (size < known.size() || (size > known.size() && !mayHaveGrown)) {
                throw new DamageException(paths.log(), "has " + size + " bytes, but was synced with " + known.size());
            }
            if (disk.exists(paths.offsetIndex())
                    && disk.exists(paths.timeIndex())
                    && segment.offsetEntries().isIntact()
                    && segment.timeEntries().isIntact()) {
                segment.offsetEntries().dropSurplus();
                segment.timeEntries().dropSurplus();
                return known;
            }
        }
        return rebuildIndexes(known, paths);
    }

    /** Gives a segment empty indexes, and returns a state that knows none of its batches, ready to adopt them. */
    SegmentState resetIndexes(long baseOffset) throws IOException {
        SegmentFiles paths = SegmentFiles.of(directory, baseOffset);
        Disks.create(disk, paths.offsetIndex()).close();
        Disks.create(disk, paths.timeIndex()).close();
        return SegmentState.empty(baseOffset);
    }

    /** Whether anything was written after the known part. */
    boolean hasTail(SegmentState known) throws IOException {
        Path log = SegmentFiles.of(directory, known.baseOffset()).log();
        try (DiskFile file = disk.openReadOnly(log)) {
            return file.size() > known.size();
        }
    }

    /** Reads the leader epoch in which a segment's known part ends, which no later batch may fall below. */
    void goOnFrom(SegmentState known) throws IOException {
        try (var files = new OpenFiles(disk)) {
            var segment = new Segment(files, SegmentFiles.of(directory, known.baseOffset()), known);
            int from = segment.offsetIndex().batchStartAtOrBefore(known.size() - 1);
            segment.batches().walk(known.summary(), from, (position, header) -> {
                epochs.follow(header);
                return true;
            });
        }
    }

    /**
     * Verifies whatever follows the known part, and cuts it off at the first flaw.
     *
     * @param syncedUpTo a flaw before this offset cannot be the work of a crash
     */
    SegmentState verifyTail(SegmentState known, long syncedUpTo) throws IOException {
        SegmentFiles paths = SegmentFiles.of(directory, known.baseOffset());
        try (var files = new OpenFiles(disk)) {
            var segment = new Segment(files, paths, known);
            long size = segment.file().size();
            int end = epochs.scan(
                    BatchFile.whole(paths.log(), segment.file()),
                    known.size(),
                    known.nextOffset(),
                    batch -> segment.adopt(batch, indexIntervalBytes, now));
            report.verified(end - known.size());
            if (end < size) {
                long offset = segment.summary().nextOffset();
                if (offset < syncedUpTo) {
                    throw new DamageException(paths.log(), "has no good batch at byte " + end + ", offset " + offset);
                }
                segment.file().truncate(end);
                report.cut(paths.log(), size - end, "a write was interrupted at offset " + offset);
            }
            // If only the process died, what was just verified may still be nowhere but in memory. So may the undoing
            // of a refused write, which is why even a file of the expected size is synced.
            paths.sync(disk);
            return segment.state();
        }
    }

    private SegmentState rebuildIndexes(SegmentState known, SegmentFiles paths) throws IOException {
        try (var files = new OpenFiles(disk)) {
            var segment = new Segment(files, paths, resetIndexes(known.baseOffset()));
            var batches = new BatchFile(paths.log(), segment.file(), known.size());
            batches.walk(known.summary(), 0, (position, header) -> {
                batches.verify(position, header);
                segment.adopt(header, indexIntervalBytes, now);
                return true;
            });
            paths.sync(disk);
            report.verified(known.size());
            report.repaired("rebuilt the indexes of " + Disks.name(paths.log()));
            return segment.state().with(known.summary(), known.generation());
        }
    }
}
