package dev.logwright.cli.dumplog;

import dev.logwright.cli.CommandFailure;
import dev.logwright.storage.record.RecordBatch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** Reads the flags, and gives each file to the dump for its kind. */
@Command(
        name = "dump-log",
        description = "Show and check a segment's batches, records and indexes.",
        customSynopsis = "logwright dump-log --files FILE,... [OPTIONS]",
        sortOptions = false)
public final class DumpLogCommand implements Callable<Integer> {
    @Spec
    @SuppressWarnings("NullAway.Init")
    private CommandSpec spec;

    @Option(
            names = "--files",
            required = true,
            arity = "1..*",
            split = ",",
            hideParamSyntax = true,
            paramLabel = "FILE,...",
            description = "The .log, .index and .timeindex files to read. None is changed.")
    @SuppressWarnings("NullAway.Init")
    private List<Path> files;

    @Option(names = "--deep-iteration", description = "List each batch's records.")
    private boolean deepIteration;

    @Option(names = "--print-data-log", description = "List the records with their keys and values.")
    private boolean printData;

    @Option(names = "--explain", description = "Label the bytes, field by field.")
    private boolean explain;

    @Option(names = "--verify-index-only", description = "Check each index against its .log, and list no entries.")
    private boolean verifyIndexOnly;

    @Option(names = "--index-sanity-check", description = "Check only each index's size and order.")
    private boolean indexSanityCheck;

    @Option(
            names = "--max-decompressed-bytes",
            paramLabel = "BYTES",
            description = "The most that one batch may decompress to (default: ${DEFAULT-VALUE}).")
    private int decompressionLimit = RecordBatch.DEFAULT_DECOMPRESSION_LIMIT;

    @Override
    public Integer call() throws IOException {
        if (decompressionLimit < 1) {
            throw new ParameterException(
                    spec.commandLine(), "--max-decompressed-bytes must be at least 1, not " + decompressionLimit);
        }
        List<SegmentFileName> names = files.stream().map(this::identify).toList();
        var report = new Report(spec.commandLine().getOut(), spec.commandLine().getErr());
        for (SegmentFileName name : names) {
            report.begin(name.path());
            switch (name.kind()) {
                case LOG -> new SegmentDump(report, recordDetail(), explain, decompressionLimit).dump(name);
                case INDEX -> new IndexDump(report, new OffsetIndexFormat(), indexDetail()).dump(name);
                case TIMEINDEX -> new IndexDump(report, new TimeIndexFormat(), indexDetail()).dump(name);
            }
        }
        report.finish();
        return 0;
    }

    private SegmentFileName identify(Path file) {
        if (!Files.isRegularFile(file)) {
            String fault =
                    Files.isDirectory(file) ? "is a folder. Name the files in it." : "is not a file that exists.";
            throw new CommandFailure(file + " " + fault);
        }
        return SegmentFileName.of(file);
    }

    private SegmentDump.Detail recordDetail() {
        if (printData) {
            return SegmentDump.Detail.DATA;
        }
        return deepIteration ? SegmentDump.Detail.RECORDS : SegmentDump.Detail.BATCHES;
    }

    private IndexDump.Detail indexDetail() {
        if (indexSanityCheck) {
            return IndexDump.Detail.SANITY_CHECK;
        }
        if (verifyIndexOnly) {
            return IndexDump.Detail.VERIFY;
        }
        return explain ? IndexDump.Detail.EXPLAIN : IndexDump.Detail.LIST;
    }
}
