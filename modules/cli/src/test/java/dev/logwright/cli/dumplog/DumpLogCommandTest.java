package dev.logwright.cli.dumplog;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.logwright.cli.Escaping;
import dev.logwright.cli.Logwright;
import dev.logwright.storage.record.BatchBuilder;
import dev.logwright.storage.record.Compression;
import dev.logwright.storage.record.RecordBatch;
import dev.logwright.storage.record.RecordHeader;
import dev.logwright.testkit.Seed;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The segment under test begins at offset 300, and has batches at the positions 0, 76 and 152. */
class DumpLogCommandTest {
    private record Result(int status, String out, String err) {}

    @TempDir
    private Path home;

    private byte[] segment;

    @BeforeEach
    void makeSegment() {
        ByteBuffer bytes = ByteBuffer.allocate(3 * 76);
        for (int i = 0; i < 3; i++) {
            RecordBatch batch = new BatchBuilder(Compression.NONE)
                    .append(1000 + i, utf8("k"), utf8("v-" + i), List.of(RecordHeader.of("h", utf8("x"))))
                    .build();
            batch.stampBaseOffset(300 + i);
            bytes.put(batch.buffer());
        }
        segment = bytes.array();
    }

    @Test
    void eachFlagShowsMore() throws IOException {
        String log = write("log", segment);
        String record = "| offset: 301 CreateTime: 1001 keySize: 1 valueSize: 3 sequence: -1 headerKeys: [h]";
        assertThat(dump(log).out())
                .contains("Log starting offset: 300", "position: 152")
                .doesNotContain("|");
        assertThat(dump(log, "--deep-iteration").out().lines()).contains(record);
        assertThat(dump(log, "--print-data-log").out().lines()).contains(record + " key: k payload: v-1");
        assertThat(Path.of(log)).hasBinaryContent(segment);
    }

    @Test
    void anExplanationAccountsForEveryByteInOrder() throws IOException {
        String out = dump(write("log", segment), "--explain").out();
        var labelled = new StringBuilder();
        out.lines().filter(line -> line.startsWith(" ")).forEach(line -> {
            assertThat(line.substring(0, 10).strip()).isEqualTo(Integer.toString(labelled.length() / 2));
            labelled.append(line.substring(12, 38).replace(" ", ""));
        });
        assertThat(labelled.toString()).isEqualTo(HexFormat.of().formatHex(segment));
        assertThat(out).containsPattern("76 2d 31 +value +\"v-1\"").containsPattern("length +64 bytes follow");
    }

    @Test
    void aTornTailIsReportedAfterTheBatchesBeforeIt() throws IOException {
        for (int left : new int[] {1, 60, 75}) {
            Result result = dump(write("log", Arrays.copyOf(segment, 152 + left)));
            assertThat(result.status()).isEqualTo(1);
            assertThat(result.out()).contains("baseOffset: 301").doesNotContain("baseOffset: 302");
            assertThat(result.err()).contains("position 152: ", "The last " + left + " bytes", "found 1 problem.");
        }
    }

    @Test
    void aBadChecksumCostsOnlyItsOwnBatch() throws IOException {
        segment[76 + 69]++;
        Result result = dump(write("log", segment), "--print-data-log");
        assertThat(result.status()).isEqualTo(1);
        assertThat(result.out()).contains("isvalid: false", "payload: v-2").doesNotContain("| offset: 301");
        assertThat(result.err()).contains("position 76: a batch has the checksum", "found 1 problem.");
    }

    @Test
    void offsetsThatGoBackAreReportedThoughNoChecksumCoversThem() throws IOException {
        ByteBuffer.wrap(segment).putLong(152, 7);
        assertThat(dump(write("log", segment)).err()).contains("position 152: offsets go back from 302 to 7");
    }

    @Test
    void textStaysTextAndNothingElseReachesTheTerminal() {
        String text = "naïve 日本 🙂";
        ByteBuffer bytes = ByteBuffer.allocate(64).put(utf8(text)).put(hex("0a 1b5b324a 00 5c c29b e280ae ff e697"));
        assertThat(Escaping.of(bytes.flip())).isEqualTo(text + "\\n\\x1b[2J\\x00\\\\\\u009b\\u202e\\xff\\xe6\\x97");
    }

    @Test
    void aLargeBatchNeedsItsLimitRaised() throws IOException {
        ByteBuffer batch = new BatchBuilder(Compression.GZIP)
                .append(0, null, new byte[5000])
                .build()
                .buffer();
        var bytes = new byte[batch.remaining()];
        batch.get(bytes);
        String log = Files.write(home.resolve("copy.log"), bytes).toString();
        assertThat(dump(log, "--deep-iteration", "--max-decompressed-bytes", "4000")
                        .err())
                .contains("Raise --max-decompressed-bytes");
        assertThat(dump(log, "--deep-iteration").out()).contains("valueSize: 5000");
    }

    @Test
    void indexesAreListedWithoutTheirPadding() throws IOException {
        write("log", segment);
        String index = write("index", hex("00000001 0000004c 00000002 00000098" + "00".repeat(80)));
        String times = write("timeindex", hex("00000000000003ea 00000002" + "00".repeat(120)));
        Result result = dump(index + "," + times);
        assertThat(result.status()).isZero();
        assertThat(result.out().lines())
                .containsExactly(
                        "Dumping " + index,
                        "offset: 301 position: 76",
                        "offset: 302 position: 152",
                        "Entries: 2, in order and true to the .log",
                        "Dumping " + times,
                        "timestamp: 1002 offset: 302",
                        "Entries: 1, in order and true to the .log");
        assertThat(dump(index, "--verify-index-only").out()).doesNotContain("offset:");
        assertThat(dump(index, "--explain").out()).containsPattern("12 +00 00 00 98 +position +byte 152");
    }

    @Test
    void everyWayThatAnIndexCanLieIsReported() throws IOException {
        write("log", segment);
        assertThat(faultOf("index", "00000002 0000004c")).contains("the batch there ends at offset 301");
        assertThat(faultOf("index", "00000001 0000004d")).contains("leads to no batch");
        assertThat(faultOf("index", "00000003 000000e4")).contains("has only 228 bytes");
        assertThat(faultOf("index", "ffffffff 0000004c")).contains("begins at offset 300");
        assertThat(faultOf("index", "00000002 00000098 00000001 0000004c")).contains("position 8: ", "one before");
        assertThat(faultOf("index", "00000001 0000004c 0000000000000000 00000002 00000098"))
                .contains("position 8: ");
        assertThat(faultOf("index", "00000001 0000004c 0000")).contains("2 of 8 bytes");
        assertThat(faultOf("timeindex", "00000000000003e9 00000002")).contains("up to there is 1002");
        assertThat(faultOf("timeindex", "00000000000003ea 00000003")).contains("ends before that offset");
    }

    @Test
    void onlyVerificationNeedsTheLog() throws IOException {
        String index = write("index", hex("00000002 0000004c"));
        assertThat(dump(index).out()).contains("offset: 302", "the .log was not read");
        assertThat(dump(index, "--verify-index-only").err()).contains("cannot verify");
        write("log", segment);
        assertThat(dump(index, "--index-sanity-check").status()).isZero();
    }

    @Test
    void filesOnTheirWayOutOfALogAreReadTogether() throws IOException {
        write("log.7.deleted", segment);
        assertThat(dump(write("index.7.deleted", hex("00000001 0000004c"))).out())
                .contains("true to the .log");
    }

    @Test
    void aFileThatCannotBeDumpedIsNamedWithTheReason() throws IOException {
        assertThat(dump(home.resolve("0.log").toString()).err()).contains("0.log is not a file that exists");
        assertThat(dump(home.toString()).err()).contains("is a folder");
        assertThat(dump(write("snapshot", segment)).err()).contains("is not a .log, .index or .timeindex");
        assertThat(dump(Files.createFile(home.resolve("copy.index")).toString()).err())
                .contains("must be named after");
    }

    @Test
    void randomDamageIsNeverAnInternalError() throws IOException {
        var random = new SplittableRandom(Seed.value());
        for (int round = 0; round < 60; round++) {
            byte[] damaged = segment.clone();
            var noise = new byte[24];
            random.nextBytes(noise);
            System.arraycopy(noise, 0, damaged, random.nextInt(damaged.length - 4), 4);
            String files = String.join(",", write("log", damaged), write("index", noise), write("timeindex", noise));
            assertThat(dump(files, "--explain", "--print-data-log").err()).containsPattern("found \\d+ problems");
        }
    }

    private String faultOf(String suffix, String entries) throws IOException {
        Result result = dump(write(suffix, hex(entries)), "--verify-index-only");
        assertThat(result.status()).isEqualTo(1);
        return result.err();
    }

    private String write(String suffix, byte[] bytes) throws IOException {
        return Files.write(home.resolve("00000000000000000300." + suffix), bytes)
                .toString();
    }

    private static Result dump(String files, String... flags) {
        var out = new StringWriter();
        var err = new StringWriter();
        String[] args = Stream.concat(Stream.of("dump-log", "--files", files), Stream.of(flags))
                .toArray(String[]::new);
        int status = Logwright.commandLine()
                .setOut(new PrintWriter(out))
                .setErr(new PrintWriter(err))
                .execute(args);
        return new Result(status, out.toString(), err.toString());
    }

    private static byte[] utf8(String text) {
        return text.getBytes(UTF_8);
    }

    private static byte[] hex(String digits) {
        return HexFormat.of().parseHex(digits.replace(" ", ""));
    }
}
