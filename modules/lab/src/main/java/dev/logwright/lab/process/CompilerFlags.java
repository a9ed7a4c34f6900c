package dev.logwright.lab.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Objects;

/** The JVM options in {@code compiler.flags}. They are a file so that the benchmarks can give Kafka the same ones. */
final class CompilerFlags {
    private CompilerFlags() {}

    static List<String> read() throws IOException {
        try (InputStream in = Objects.requireNonNull(CompilerFlags.class.getResourceAsStream("compiler.flags"))) {
            return new String(in.readAllBytes(), UTF_8)
                    .lines()
                    .filter(line -> line.startsWith("-"))
                    .toList();
        }
    }
}
