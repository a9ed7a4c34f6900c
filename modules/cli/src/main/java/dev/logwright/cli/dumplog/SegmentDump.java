package dev.logwright.cli.dumplog;

import dev.logwright.storage.record.CorruptBatchException;
import dev.logwright.storage.record.RecordBatch;
import java.io.IOException;

/** Walks a {@code .log} file. A bad checksum costs one batch; a bad length ends the walk, as it hides the next. */
final class SegmentDump {
    enum Detail {
        BATCHES,
        RECORDS,
        DATA
    }

    private final Report report;
    private final Detail detail;
    private final boolean explain;
    private final int decompressionLimit;

    SegmentDump(Report report, Detail detail, boolean explain, int decompressionLimit) {
        this.report = report;
        this.detail = detail;
        this.explain = explain;
        this.decompressionLimit = decompressionLimit;
    }

    void dump(SegmentFileName name) throws IOException {
        name.baseOffset().ifPresent(offset -> report.line("Log starting offset: " + offset));
        long nextOffset = name.baseOffset().orElse(0);
        long position = 0;
        try (var file = new SegmentFile(name.path())) {
            try {
                while (position < file.size()) {
                    RecordBatch batch = file.batchAt(position);
                    boolean intact = batch.hasValidChecksum();
                    show(batch, position, intact);
                    if (batch.baseOffset() < nextOffset) {
                        report.problem(position, "offsets go back from " + nextOffset + " to " + batch.baseOffset());
                    }
                    nextOffset = intact ? batch.nextOffset() : nextOffset;
                    position += batch.sizeInBytes();
                }
            } catch (CorruptBatchException e) {
                long left = file.size() - position;
                report.problem(position, e.getMessage() + ". The last " + left + " bytes cannot be read.");
            }
        }
    }

    private void show(RecordBatch batch, long position, boolean intact) {
        report.line(DumpLines.batch(batch.header(), position, intact));
        try {
            if (explain) {
                new BatchExplanation(report, batch, position).print(intact);
            }
            if (!intact) {
                batch.verifyChecksum();
            }
            if (detail == Detail.BATCHES) {
                batch.header().compression(); // the one field that can be impossible in an intact header
            } else {
                batch.forEachRecord(
                        decompressionLimit,
                        record -> report.line(DumpLines.record(batch.header(), record, detail == Detail.DATA)));
            }
        } catch (CorruptBatchException e) {
            boolean tooLarge = e.kind() == CorruptBatchException.Kind.TOO_LARGE;
            report.problem(position, e.getMessage() + (tooLarge ? ". Raise --max-decompressed-bytes." : ""));
        }
    }
}
