package dev.logwright.scale;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * What a process has used so far, as Linux counts it.
 *
 * @param cpuMillis without the JIT compiler's, which a fresh JVM spends whatever the size of the work
 * @param calls system calls that read or write
 * @param bytesWritten to files and sockets alike
 */
public record Usage(long cpuMillis, long calls, long bytesWritten) {
    static final Usage NONE = new Usage(0, 0, 0);

    static Usage of(long pid) throws IOException {
        long nanos = 0;
        for (Path thread : list(pid, "task")) {
            try {
                if (!Files.readString(thread.resolve("comm")).contains("Compiler")) {
                    nanos += number(Files.readString(thread.resolve("schedstat")), 0);
                }
            } catch (NoSuchFileException ended) {
                // The threads that do the work last as long as the broker.
            }
        }
        List<String> io = Files.readAllLines(Path.of("/proc/" + pid + "/io"));
        return new Usage(nanos / 1_000_000, field(io, "syscr") + field(io, "syscw"), field(io, "wchar"));
    }

    /** Has the JVM collect its garbage, and returns its table of what is left, class by class. */
    public static String liveObjects(long pid) throws IOException, InterruptedException {
        String jcmd = Path.of(System.getProperty("java.home"), "bin", "jcmd").toString();
        Process process = new ProcessBuilder(jcmd, Long.toString(pid), "GC.class_histogram").start();
        String histogram = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(histogram).isZero();
        return histogram;
    }

    public static long totalBytes(String liveObjects) {
        return number(liveObjects.substring(liveObjects.lastIndexOf("Total")), 2);
    }

    /** Returns what each descriptor refers to: a file, or a name such as {@code socket:[4711]}. */
    public static List<Path> descriptors(long pid) throws IOException {
        List<Path> targets = new ArrayList<>();
        for (Path descriptor : list(pid, "fd")) {
            try {
                targets.add(Files.readSymbolicLink(descriptor));
            } catch (NoSuchFileException closed) {
                // It was closed after the listing.
            }
        }
        return targets;
    }

    public static int threads(long pid) throws IOException {
        return list(pid, "task").size();
    }

    Usage plus(Usage other) {
        return new Usage(cpuMillis + other.cpuMillis, calls + other.calls, bytesWritten + other.bytesWritten);
    }

    Usage minus(Usage other) {
        return new Usage(cpuMillis - other.cpuMillis, calls - other.calls, bytesWritten - other.bytesWritten);
    }

    private static List<Path> list(long pid, String folder) throws IOException {
        try (Stream<Path> entries = Files.list(Path.of("/proc/" + pid, folder))) {
            return entries.toList();
        }
    }

    private static long field(List<String> lines, String name) {
        return number(
                lines.stream().filter(line -> line.startsWith(name)).findFirst().orElseThrow(), 1);
    }

    private static long number(String line, int column) {
        return Long.parseLong(line.strip().split("\\s+", -1)[column]);
    }
}
