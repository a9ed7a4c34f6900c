package dev.logwright.storage;

import dev.logwright.runtime.Disk;
import dev.logwright.runtime.FileRegion;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/**
 * Counts the {@link SegmentRegion}s that readers hold on each segment. A slow consumer may still be receiving a segment
 * that retention or compaction has removed from the log, so its files are only renamed, and deleted when the last
 * region is released.
 */
final class Leases {
    private final Disk disk;
    private final Path directory;
    private final Guard guard;
    private final Lane chores;
    private final Map<Segment, Integer> readers = new LinkedHashMap<>();
    private final Set<Segment> awaitingReaders = new LinkedHashSet<>();
    private long segmentsMovedAside;
    private long revocations;

    Leases(Disk disk, Path directory, Guard guard, Lane chores) {
        this.disk = disk;
        this.directory = directory;
        this.guard = guard;
        this.chores = chores;
    }

    /** Returns a region of the segment, between two positions, and counts it until it is released. */
    FileRegion lend(Segment segment, int from, int to) {
        readers.merge(segment, 1, Integer::sum);
        long revocationsThen = revocations;
        return new SegmentRegion(
                segment, from, to - from, guard, () -> revocations != revocationsThen, () -> release(segment));
    }

    /** Makes every region that is out fail from now on, because its bytes may be about to change. */
    void revokeAll() {
        revocations++;
    }

    /** Frees a segment's name for another, without disturbing its readers. */
    void moveAside(Segment segment) {
        long baseOffset = segment.summary().baseOffset();
        guard.run(() -> segment.moveTo(disk, SegmentFiles.deleted(directory, baseOffset, segmentsMovedAside++)));
    }

    /** Deletes segments that have left the log. The future does not wait for those that still have readers. */
    CompletableFuture<Void> discard(List<Segment> segments) {
        var unread = new ArrayList<SegmentFiles>();
        for (Segment segment : segments) {
            if (readers.containsKey(segment)) {
                moveAside(segment);
                awaitingReaders.add(segment);
            } else {
                segment.closeFiles();
                unread.add(segment.paths());
            }
        }
        return guard.offload(() -> {
            for (SegmentFiles files : unread) {
                files.delete(disk);
            }
            disk.syncDirectory(directory);
        });
    }

    private void release(Segment segment) {
        if (readers.merge(segment, -1, Integer::sum) > 0) {
            return;
        }
        readers.remove(segment);
        if (awaitingReaders.remove(segment) && guard.isOpen()) {
            guard.inBackground(chores.run(() -> discard(List.of(segment))));
        }
    }
}
