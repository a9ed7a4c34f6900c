package dev.logwright.cli.dumplog;

import dev.logwright.cli.CommandFailure;
import dev.logwright.cli.dumplog.IndexFormat.Entry;
import dev.logwright.storage.record.CorruptBatchException;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Lists one index's entries, and checks them against each other and against the segment's batches. */
final class IndexDump {
    enum Detail {
        SANITY_CHECK,
        VERIFY,
        LIST,
        EXPLAIN
    }

    private final Report report;
    private final IndexFormat format;
    private final Detail detail;
    private @Nullable Entry previous;
    private long entries;

    IndexDump(Report report, IndexFormat format, Detail detail) {
        this.report = report;
        this.format = format;
        this.detail = detail;
    }

    void dump(SegmentFileName name) throws IOException {
        try (SegmentFile log = openLog(name);
                InputStream index = new BufferedInputStream(Files.newInputStream(name.path()))) {
            readEntries(index, name.baseOffset().orElseThrow(), log);
            if (report.fileIsSound()) {
                String checked = log == null ? "in order (the .log was not read)" : "in order and true to the .log";
                report.line("Entries: " + entries + (entries == 0 ? "" : ", " + checked));
            }
        }
    }

    private @Nullable SegmentFile openLog(SegmentFileName name) throws IOException {
        boolean present = Files.isRegularFile(name.logFile());
        if (detail == Detail.VERIFY && !present) {
            throw new CommandFailure("cannot verify " + name.path() + " without " + name.logFile() + ".");
        }
        return present && detail != Detail.SANITY_CHECK ? new SegmentFile(name.logFile()) : null;
    }

    /** Kafka fills a new index with zeros, so zeros are entries only if something else follows them. */
    private void readEntries(InputStream index, long baseOffset, @Nullable SegmentFile log) throws IOException {
        int size = format.entrySize();
        var blank = new byte[size];
        long blanks = 0;
        byte[] bytes = index.readNBytes(size);
        for (; bytes.length == size; bytes = index.readNBytes(size)) {
            if (Arrays.equals(bytes, blank)) {
                blanks++;
                continue;
            }
            for (; blanks > 0; blanks--) {
                show(ByteBuffer.wrap(blank), baseOffset, log);
            }
            show(ByteBuffer.wrap(bytes), baseOffset, log);
        }
        if (bytes.length > 0) {
            report.problem((entries + blanks) * size, "the last entry has " + bytes.length + " of " + size + " bytes");
        }
    }

    private void show(ByteBuffer bytes, long baseOffset, @Nullable SegmentFile log) throws IOException {
        long position = entries++ * format.entrySize();
        Entry entry = format.read(bytes, baseOffset);
        if (detail == Detail.LIST) {
            report.line(format.line(entry));
        } else if (detail == Detail.EXPLAIN) {
            format.explain(entry, new FieldPrinter(report, bytes, position));
        }
        fault(entry, baseOffset, log)
                .ifPresent(
                        fault -> report.problem(position, "the entry says " + format.line(entry) + ", but " + fault));
        previous = entry;
    }

    private Optional<String> fault(Entry entry, long baseOffset, @Nullable SegmentFile log) throws IOException {
        if (entry.offset() < baseOffset) {
            return Optional.of("the segment begins at offset " + baseOffset);
        }
        if (previous != null && (entry.offset() < previous.offset() || entry.value() <= previous.value())) {
            return Optional.of("the one before it says " + format.line(previous));
        }
        try {
            return log == null ? Optional.empty() : format.mismatch(entry, log);
        } catch (CorruptBatchException e) {
            return Optional.of("it leads to no batch (" + e.getMessage() + ")");
        }
    }
}
