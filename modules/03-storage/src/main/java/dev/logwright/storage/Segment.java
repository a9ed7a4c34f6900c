package dev.logwright.storage;

import dev.logwright.runtime.Disk;
import dev.logwright.runtime.DiskFile;
import dev.logwright.storage.record.BatchHeader;
import dev.logwright.storage.record.RecordBatch;
import java.io.IOException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One file of batches, and its two indexes. It keeps no file open, and nothing in memory that grows. */
final class Segment {
    private static final Logger LOG = LoggerFactory.getLogger(Segment.class);

    private final OpenFiles files;
    private final long generation;
    private final IndexFile offsetEntries;
    private final IndexFile timeEntries;
    private final OffsetIndex offsetIndex;
    private final TimeIndex timeIndex;
    private final UnverifiedBytes unverified;
    private SegmentFiles paths;
    private SegmentSummary summary;
    private SegmentState.Peak peak;

    Segment(OpenFiles files, SegmentFiles paths, SegmentState state) {
        this.files = files;
        this.paths = paths;
        generation = state.generation();
        summary = state.summary();
        peak = state.peak();
        offsetEntries = new IndexFile(files, paths.offsetIndex(), IndexFile.OFFSET_ENTRY_SIZE, state.offsetIndex());
        timeEntries = new IndexFile(files, paths.timeIndex(), IndexFile.TIME_ENTRY_SIZE, state.timeIndex());
        offsetIndex = new OffsetIndex(state.baseOffset(), offsetEntries);
        timeIndex = new TimeIndex(state.baseOffset(), timeEntries);
        unverified = new UnverifiedBytes(state.size());
    }

    /** Writes a batch at the end. If the disk refuses, the segment is as it was. */
    void append(RecordBatch batch, int indexIntervalBytes, long now) throws IOException {
        DiskFile file = file();
        try {
            file.write(batch.buffer(), summary.size());
        } catch (IOException e) {
            file.truncate(summary.size());
            throw new RefusedException(e);
        }
        adopt(batch.header(), indexIntervalBytes, now);
    }

    /**
     * Takes in the batch that lies in the file just past the segment's end: one that was written a moment ago, or that
     * recovery has found there.
     *
     * @param now stands in for the batch's timestamp, if it has none
     */
    void adopt(BatchHeader batch, int indexIntervalBytes, long now) {
        int position = summary.size();
        // The end moves with the data, whatever becomes of the indexes. Otherwise these offsets would be given again.
        summary = summary.plus(batch, now);
        peak = peak.plus(batch);
        try {
            if (offsetIndex.maybeAdd(batch.lastOffset(), position, indexIntervalBytes)) {
                timeIndex.maybeAdd(peak.timestamp(), peak.offset());
            }
        } catch (IOException e) {
            // A sparse index that lacks an entry is still right. It only makes for a longer walk.
            LOG.debug("Left an entry out of an index of {}", paths.log(), e);
        }
    }

    void moveTo(Disk disk, SegmentFiles target) throws IOException {
        closeFiles();
        paths.renameTo(disk, target);
        paths = target;
    }

    void closeFiles() {
        paths.all().forEach(files::close);
    }

    SegmentState state() {
        return new SegmentState(summary, generation, peak, offsetEntries.state(), timeEntries.state());
    }

    SegmentSummary summary() {
        return summary;
    }

    long peakTimestamp() {
        return peak.timestamp();
    }

    SegmentFiles paths() {
        return paths;
    }

    DiskFile file() throws IOException {
        return files.get(paths.log());
    }

    BatchFile batches() throws IOException {
        return new BatchFile(paths.log(), file(), summary.size());
    }

    OffsetIndex offsetIndex() {
        return offsetIndex;
    }

    TimeIndex timeIndex() {
        return timeIndex;
    }

    IndexFile offsetEntries() {
        return offsetEntries;
    }

    IndexFile timeEntries() {
        return timeEntries;
    }

    UnverifiedBytes unverified() {
        return unverified;
    }
}
