package dev.logwright.cli.tools;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.extension.RegisterExtension;

class ConsumeTest {
    @RegisterExtension
    static final Bench BENCH = new Bench(1);

    private final String group = Bench.name("group");

    @Test
    void aGroupResumesAfterExactlyWhatWasPrinted() {
        String topic = BENCH.topic("a\nb\nc", "d\ne\nf");
        var printed = new ArrayList<String>();

        for (int run = 1; run <= 3; run++) {
            Outcome outcome = BENCH.run("consume --topic ? --group ? --from-beginning --max-messages 2", topic, group);
            printed.addAll(outcome.lines());
            assertThat(outcome.err()).isEqualToIgnoringNewLines("Processed a total of 2 messages");
            assertThat(committed()).isEqualTo(2L * run);
        }
        assertThat(printed).containsExactlyInAnyOrder("a", "b", "c", "d", "e", "f");
    }

    @Test
    void aGroupThatPrintedNothingStillResumesWhereItBegan() {
        String topic = BENCH.topic("old");
        assertThat(BENCH.run("consume --topic ? --group ? --timeout-ms 0", topic, group)
                        .lines())
                .isEmpty();

        BENCH.command("produce --topic ?", topic).reading("new\n").lines();

        assertThat(BENCH.run("consume --topic ? --group ? --timeout-ms 10000 --max-messages 1", topic, group)
                        .lines())
                .containsExactly("new");
    }

    @Test
    void nothingIsCommittedWhenTheSettingsSayNot() {
        BENCH.run(
                        "consume --topic ? --group ? --from-beginning --max-messages 1 --consumer-property enable.auto.commit=false",
                        BENCH.topic("a"),
                        group)
                .lines();

        assertThat(BENCH.admin().committedOffsets(group)).isEmpty();
    }

    @Test
    void aFailedWriteIsReportedAndNotCommitted() {
        var fullDisk = new ByteArrayOutputStream() {
            @Override
            public void flush() throws IOException {
                if (size() > "a\n".length()) {
                    throw new IOException("No space left on device");
                }
            }
        };

        assertThat(BENCH.command(
                                "consume --topic ? --group ? --from-beginning --command-property max.poll.records=1",
                                BENCH.topic("a\nb\nc"),
                                group)
                        .writingTo(fullDisk)
                        .failure())
                .isEqualTo("Could not write the records: No space left on device.");
        assertThat(committed()).isOne();
    }

    @Test
    void aRecordThatCannotBeReadStopsItThereUnlessItIsToBeSkipped() {
        String topic = BENCH.topic("\0\0\0\1\nodd\n\0\0\1\0");
        String words = "consume --topic ? --group ? --from-beginning --formatter kafka.tools.DefaultMessageFormatter"
                + " --value-deserializer org.apache.kafka.common.serialization.IntegerDeserializer";

        Outcome stopped = BENCH.run(words, topic, group);
        assertThat(stopped.out()).isEqualTo("1\n");
        assertThat(stopped.failure())
                .startsWith("Could not print offset 1 of " + topic + "-0: its deserializer needs 4 bytes");
        assertThat(committed()).isOne();

        assertThat(BENCH.run(words + " --skip-message-on-error --max-messages 1", topic, group)
                        .lines())
                .containsExactly("256");
    }

    @Test
    void onePartitionIsReadFromAnOffsetWithItsDetails() {
        String topic = BENCH.topic("a", "b\nc");

        assertThat(BENCH.run(
                                "consume --topic ? --partition 1 --offset 1 --max-messages 1 --property print.timestamp=true"
                                        + " --property print.partition=true --property print.offset=true --property print.key=true",
                                topic)
                        .lines())
                .containsExactly("CreateTime:2000\tPartition:1\tOffset:1\tnull\tc");
        assertThat(BENCH.run("consume --topic ? --partition 1 --offset 3", topic)
                        .failure())
                .endsWith("has no offset 3: it starts at 0 and ends at 2.");
        assertThat(BENCH.run("consume --topic ? --partition 2", topic).failure())
                .contains("the last partition of '" + topic + "' is 1");
    }

    @Test
    void aPatternReadsSeveralTopics() {
        assertThat(BENCH.run(
                                "consume --include ?|? --from-beginning --max-messages 2",
                                BENCH.topic("a"),
                                BENCH.topic("b"))
                        .lines())
                .containsExactlyInAnyOrder("a", "b");
    }

    @Test
    void theShortestTimeoutStillPrintsWhatIsThere() {
        assertThat(BENCH.run("consume --topic ? --from-beginning --timeout-ms 0", BENCH.topic("a\nb"))
                        .lines())
                .containsExactly("a", "b");
    }

    @Test
    void theTimeoutAlsoEndsAConsumerThatIsGivenNoPartition() {
        Outcome outcome = BENCH.run("consume --include nothing.* --timeout-ms 0");

        assertThat(outcome.lines()).isEmpty();
        assertThat(outcome.err()).startsWith("warning: no topic matches 'nothing.*' yet.");
    }

    @Test
    void anUnknownTopicIsOneSentence() {
        assertThat(BENCH.run("consume --topic nowhere").failure()).startsWith("There is no topic 'nowhere';");
    }

    @Test
    void aClosedPipeEndsItQuietlyAndCommitsNothingThatWasLost() throws Exception {
        Process process = BENCH.command("consume --topic ? --group ? --from-beginning", BENCH.topic("a"), group)
                .start();
        process.getInputStream().close();

        assertThat(errors(process)).isEmpty();
        assertThat(process.waitFor()).isZero();
        assertThat(committed()).isZero();
    }

    @Test
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "one process cannot ask another to end")
    void toldToEndItCommitsAndLeavesItsGroup() throws Exception {
        Process process = BENCH.command("consume --topic ? --group ? --from-beginning", BENCH.topic("a\nb"), group)
                .start();
        try {
            assertThat(process.getInputStream().readNBytes(4)).asString(UTF_8).isEqualTo("a\nb\n");
        } finally {
            process.toHandle().destroy();
        }

        assertThat(errors(process)).isEqualTo("Processed a total of 2 messages\n");
        assertThat(committed()).isEqualTo(2);
        assertThat(BENCH.admin().describeGroup(group).members()).isEmpty();
    }

    private long committed() {
        return BENCH.admin().committedOffsets(group).values().stream()
                .mapToLong(Long::longValue)
                .sum();
    }

    private static String errors(Process process) throws IOException {
        return new String(process.getErrorStream().readAllBytes(), UTF_8).replaceAll("(?m)^Picked up .*\\R", "");
    }
}
