package dev.logwright.cli.tools.perf;

import dev.logwright.cli.tools.Tool;
import java.io.IOException;
import java.nio.file.Path;
import java.util.SplittableRandom;
import java.util.function.LongFunction;
import java.util.random.RandomGenerator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that say what the records hold. */
final class Workload {
    private static final int MAX_RECORD_BYTES = 100 << 20;

    /** Spelt as they are typed. */
    enum Keys {
        none,
        range,
        random
    }

    @Option(
            names = "--record-size",
            paramLabel = "BYTES",
            description = "Send this many random letters in each record.")
    private @Nullable Integer size;

    @Option(
            names = "--payload-file",
            paramLabel = "FILE",
            description = "Send lines of this UTF-8 file, picked at random.")
    private @Nullable Path file;

    @Option(
            names = "--payload-delimiter",
            paramLabel = "REGEX",
            description = "What separates the file's payloads, if not line ends.")
    private @Nullable Pattern delimiter;

    @Option(names = "--payload-monotonic", description = "Send 0, 1, 2 and so on.")
    private boolean monotonic;

    @Option(
            names = "--key-distribution",
            paramLabel = "HOW",
            description = "none (the default), range for keys in turn, or random.")
    private Keys keys = Keys.none;

    @Option(names = "--record-key-range", paramLabel = "N", description = "Keys are the numbers below this.")
    private @Nullable Integer keyRange;

    @Option(names = "--random-seed", paramLabel = "N", description = "For random keys and values. Default: 0.")
    private long seed;

    LongFunction<byte[]> values(Tool tool) throws IOException {
        tool.oneOf("--record-size", "--payload-file", "--payload-monotonic");
        tool.onlyWith("--payload-file", "--payload-delimiter");
        tool.atLeast(0, size, "--record-size");
        RandomGenerator random = new SplittableRandom(seed);
        if (monotonic) {
            return Payloads::decimal;
        }
        if (file != null) {
            return Payloads.from(file, delimiter, random);
        }
        int bytes = tool.needed(size, "--record-size", "A run");
        if (bytes > MAX_RECORD_BYTES) {
            throw tool.usage("--record-size must be at most " + MAX_RECORD_BYTES + ", not " + bytes + ".");
        }
        return Payloads.random(bytes, random);
    }

    LongFunction<byte @Nullable []> keys(Tool tool) {
        tool.onlyWith("--key-distribution", "--record-key-range");
        tool.atLeast(1, keyRange, "--record-key-range");
        if (keys == Keys.none) {
            return number -> null;
        }
        int range = tool.needed(keyRange, "--record-key-range", "--key-distribution " + keys);
        RandomGenerator random = new SplittableRandom(seed).split();
        return number -> Payloads.decimal(keys == Keys.range ? number % range : random.nextInt(range));
    }
}
