package dev.logwright.storage;

import dev.logwright.runtime.Disk;
import dev.logwright.runtime.DiskFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.NavigableSet;
import java.util.Optional;

/**
 * Works out what a partition's directory holds, however the last process ended. A crash in here only makes it start
 * again. The steps are:
 *
 * <ol>
 *   <li>Check the segments that the checkpoint lists, and trust their batches up to the known-good point.
 *   <li>Verify every batch after that point, in the last listed segment and in those that were begun later.
 *   <li>Remove every segment file that is not part of the result, and write a new checkpoint.
 * </ol>
 */
final class Recovery {
    private final Disk disk;
    private final Path directory;
    private final RecoveryReport.Builder report;
    private final SegmentRecovery segmentRecovery;

    Recovery(Disk disk, Path directory, int indexIntervalBytes, long now, RecoveryReport.Builder report) {
        this.disk = disk;
        this.directory = directory;
        this.report = report;
        segmentRecovery = new SegmentRecovery(disk, directory, indexIntervalBytes, now, report);
    }

    /** Returns the log as it now is, all of it synced. */
    Checkpoint run() throws IOException {
        // A killed process may have left renames unsynced, and we are about to delete files on the strength of them.
        disk.syncDirectory(directory);
        Optional<Checkpoint> found = Checkpoint.read(disk, directory);
        if (found.isEmpty()) {
            report.repaired("found the checkpoint missing or damaged, and so had to verify every segment");
        }
        List<Path> files = disk.list(directory);
        NavigableSet<Long> baseOffsets = SegmentFiles.offsetsIn(files, ".log");
        long start = Math.max(
                StartMarker.read(files), found.map(Checkpoint::startOffset).orElse(0L));

        // Without a checkpoint there is no telling a torn tail from damage, so nothing may be cut.
        long syncedUpTo = found.isPresent() ? start : Long.MAX_VALUE;
        List<SegmentState> known = found.map(Checkpoint::segments).orElse(List.of());
        NavigableSet<Long> unlisted = found.map(checkpoint -> begunAfter(checkpoint.last(), baseOffsets))
                .orElse(baseOffsets);

        List<SegmentState> row = checkKnownGood(known, unlisted, start);
        verifyTail(row, unlisted, start, syncedUpTo);
        var recovered = new Checkpoint(start, found.map(Checkpoint::cleaned).orElse(Checkpoint.Cleaned.NOTHING), row);
        if (row.isEmpty() || row.get(0).baseOffset() > start || recovered.last().nextOffset() < start) {
            throw new DamageException(directory, "has no segment that reaches its start offset, " + start);
        }
        boolean removedAny = removeLeftovers(row);
        if (removedAny || !found.equals(Optional.of(recovered))) {
            save(recovered);
        }
        return recovered;
    }

    /** Returns the base offsets of the segments that follow the last listed one, which may itself be empty. */
    private static NavigableSet<Long> begunAfter(SegmentState last, NavigableSet<Long> baseOffsets) {
        return baseOffsets.tailSet(Math.max(last.nextOffset(), last.baseOffset() + 1), true);
    }

    /** A segment is skipped if the next begins at or before the start: retention has deleted it, or was about to. */
    private List<SegmentState> checkKnownGood(List<SegmentState> known, NavigableSet<Long> unlisted, long start)
            throws IOException {
        var row = new ArrayList<SegmentState>();
        for (int i = 0; i < known.size(); i++) {
            boolean last = i == known.size() - 1;
            boolean expired = last
                    ? !unlisted.isEmpty() && unlisted.first() <= start
                    : known.get(i + 1).baseOffset() <= start;
            if (!expired) {
                finishSwap(disk, directory, known.get(i), report);
                row.add(segmentRecovery.checkKnownGood(known.get(i), /* mayHaveGrown= */ last));
            }
        }
        return row;
    }

    /** Takes the {@link Cleaner}'s last step, if a crash came after the checkpoint had listed a replacement. */
    static void finishSwap(Disk disk, Path directory, SegmentState listed, RecoveryReport.Builder report)
            throws IOException {
        SegmentFiles swap = SegmentFiles.swap(directory, listed.baseOffset(), listed.generation());
        if (disk.exists(swap.log())) {
            swap.renameTo(disk, SegmentFiles.of(directory, listed.baseOffset()));
            disk.syncDirectory(directory);
            report.repaired("finished putting " + Disks.name(swap.log()) + " in place");
        }
    }

    /** Unlisted segments join the row only while they leave no hole. Unsynced files survive in any order. */
    private void verifyTail(List<SegmentState> row, NavigableSet<Long> unlisted, long start, long syncedUpTo)
            throws IOException {
        if (!row.isEmpty()) {
            int last = row.size() - 1;
            Optional<SegmentState> lastWritten =
                    row.stream().filter(segment -> segment.size() > 0).reduce((earlier, later) -> later);
            if (lastWritten.isPresent() && (!unlisted.isEmpty() || segmentRecovery.hasTail(row.get(last)))) {
                segmentRecovery.goOnFrom(lastWritten.get());
            }
            row.set(last, segmentRecovery.verifyTail(row.get(last), syncedUpTo));
        }
        // Any before the one that covers the start offset are left over from retention.
        Long first = unlisted.floor(start);
        for (long base : first == null ? unlisted : unlisted.tailSet(first, true)) {
            long due = row.isEmpty() ? base : row.get(row.size() - 1).nextOffset();
            Path path = SegmentFiles.of(directory, base).log();
            if (base == due) {
                row.add(segmentRecovery.verifyTail(segmentRecovery.resetIndexes(base), syncedUpTo));
            } else if (due < syncedUpTo) {
                throw new DamageException(path, "does not follow on from offset " + due);
            } else {
                // It stays out of the row, and so is removed with the leftovers.
                try (DiskFile file = disk.openReadOnly(path)) {
                    report.cut(path, file.size(), "it does not follow on from offset " + due);
                }
            }
        }
    }

    private boolean removeLeftovers(List<SegmentState> row) throws IOException {
        var wanted = new LinkedHashSet<Path>();
        row.forEach(segment ->
                wanted.addAll(SegmentFiles.of(directory, segment.baseOffset()).all()));
        List<Path> leftovers = disk.list(directory).stream()
                .filter(file -> SegmentFiles.isSegmentFile(file) && !wanted.contains(file))
                .toList();
        for (Path file : leftovers) {
            disk.delete(file);
            if (Disks.name(file).contains(".log")) {
                report.repaired("removed " + Disks.name(file) + ", which is not part of the log");
            }
        }
        return !leftovers.isEmpty();
    }

    private void save(Checkpoint recovered) throws IOException {
        // A segment that was cut off must stay gone, or it could one day follow on from different records.
        disk.syncDirectory(directory);
        try {
            recovered.write(disk, directory);
        } catch (RefusedException full) {
            // The old checkpoint is still true, and the log must open for retention to make room.
            report.repaired("could not write a new checkpoint: " + full.getMessage());
        }
    }
}
