package dev.logwright.cli.dumplog;

import dev.logwright.storage.record.BatchHeader;
import dev.logwright.storage.record.Compression;
import dev.logwright.storage.record.RecordBatch;

/** Labels every byte of a batch. */
final class BatchExplanation {
    private final RecordBatch batch;
    private final BatchHeader header;
    private final FieldPrinter printer;

    BatchExplanation(Report report, RecordBatch batch, long position) {
        this.batch = batch;
        header = batch.header();
        printer = new FieldPrinter(report, batch.buffer(), position);
    }

    void print(boolean intact) {
        printHeader(intact);
        if (printer.remaining() == 0) {
            return;
        }
        if (!intact) {
            printer.field(printer.remaining(), "records", printer.remaining() + " bytes, not to be trusted");
        } else if (header.compression() != Compression.NONE) {
            String codec = header.compression().label();
            printer.field(printer.remaining(), "records", printer.remaining() + " bytes of " + codec);
        } else {
            // The real reader goes one record ahead, so only sound bytes reach the printer.
            batch.forEachRecord(RecordBatch.DEFAULT_DECOMPRESSION_LIMIT, record -> printRecord());
        }
    }

    private void printHeader(boolean intact) {
        printer.field(8, "base offset", header.baseOffset());
        printer.field(4, "length", (printer.remaining() - 4) + " bytes follow");
        printer.field(4, "leader epoch", header.leaderEpoch());
        printer.field(1, "magic", "format 2");
        printer.field(4, "checksum", "CRC32C of the rest: " + (intact ? "right" : "WRONG"));
        printer.field(2, "attributes", attributes());
        printer.field(4, "last offset delta", header.lastOffsetDelta() + " (offset " + header.lastOffset() + ")");
        String base = header.deleteHorizon().isPresent() ? "delete horizon" : "base timestamp";
        printer.field(8, base, FieldPrinter.time(header.baseTimestamp()));
        printer.field(8, "max timestamp", FieldPrinter.time(header.maxTimestamp()));
        printer.field(8, "producer id", header.producerId());
        printer.field(2, "producer epoch", header.producerEpoch());
        printer.field(4, "base sequence", header.baseSequence());
        printer.field(4, "record count", header.recordCount());
    }

    private String attributes() {
        return "compression " + DumpLines.codec(header)
                + ", " + header.timestampType().label()
                + (header.isTransactional() ? ", transactional" : "")
                + (header.isControl() ? ", control" : "")
                + (header.deleteHorizon().isPresent() ? ", delete horizon" : "");
    }

    private void printRecord() {
        printer.varint("record length", length -> length + " bytes follow");
        printer.field(1, "  attributes", "unused");
        printer.varint("  timestamp delta", delta -> delta + " ms");
        printer.varint("  offset delta", delta -> delta + " (offset " + (header.baseOffset() + delta) + ")");
        printer.lengthAndText("  key");
        printer.lengthAndText("  value");
        for (long left = printer.varint("  header count", count -> count); left > 0; left--) {
            printer.lengthAndText("    key");
            printer.lengthAndText("    value");
        }
    }
}
