package dev.logwright.cli.tools.perf;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.logwright.cli.CommandFailure;
import dev.logwright.cli.InputFiles;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.LongFunction;
import java.util.random.RandomGenerator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The three ways to come by the value of record number n. */
final class Payloads {
    private static final int LETTERS = 26;
    private static final int MAX_FILE_MEBIBYTES = 64;

    private Payloads() {}

    /** Capital letters, fresh for each record so that compression is not flattered. The array is used again. */
    static LongFunction<byte[]> random(int size, RandomGenerator random) {
        byte[] value = new byte[size];
        return number -> {
            random.nextBytes(value);
            for (int i = 0; i < size; i++) {
                value[i] = (byte) ('A' + Byte.toUnsignedInt(value[i]) % LETTERS);
            }
            return value;
        };
    }

    static byte[] decimal(long number) {
        return Long.toString(number).getBytes(UTF_8);
    }

    /** Picks at random among a file's lines, or its pieces if there is a delimiter. Blank ones would flatter a run. */
    static LongFunction<byte[]> from(Path file, @Nullable Pattern delimiter, RandomGenerator random)
            throws IOException {
        String text = read(file).replaceFirst("^\uFEFF", "");
        List<byte[]> values = (delimiter == null ? text.lines() : delimiter.splitAsStream(text))
                .filter(piece -> !piece.isBlank())
                .map(piece -> piece.getBytes(UTF_8))
                .toList();
        if (values.isEmpty()) {
            throw new CommandFailure(file + " has no payloads, so there is nothing to send.");
        }
        return number -> values.get(random.nextInt(values.size()));
    }

    private static String read(Path file) throws IOException {
        byte[] bytes = InputFiles.read(file, "a file of payloads", MAX_FILE_MEBIBYTES);
        try {
            return UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
        } catch (CharacterCodingException e) {
            throw new CommandFailure(file + " is not UTF-8 text. Save it as UTF-8.", e);
        }
    }
}
