package dev.logwright.cli.tools;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;

import dev.logwright.pubsub.TopicPartition;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class GroupsTest {
    @RegisterExtension
    static final Bench BENCH = new Bench(1);

    private final String group = Bench.name("group");
    private final String topic = BENCH.topic("a\nb\nc\nd", "e");
    private final TopicPartition first = new TopicPartition(topic, 0);
    private final TopicPartition second = new TopicPartition(topic, 1);

    @Test
    void lagIsShownInKafkasColumns() {
        BENCH.admin().alterOffsets(group, Map.of(first, 1L));

        Outcome outcome = BENCH.run("groups --describe --group ?", group);

        assertThat(outcome.lines())
                .containsExactly(
                        "",
                        "GROUP           TOPIC           PARTITION  CURRENT-OFFSET  LOG-END-OFFSET  LAG             CONSUMER-ID     HOST            CLIENT-ID",
                        "%-15s %-15s 0          1               4               3               -               -               -"
                                .formatted(group, topic));
        assertThat(outcome.err()).contains("Consumer group '" + group + "' has no active members.");
        assertThat(BENCH.run("groups --list").lines()).contains(group);
        assertThat(BENCH.run("groups --list --state empty").rows()).contains(group + " Empty");
        assertThat(BENCH.run("groups --list --state stable").rows()).doesNotContain(group + " Empty");
    }

    @Test
    void aLiveGroupIsDescribedAndCannotBeChanged() {
        BENCH.admin().alterOffsets(group, Map.of(first, 1L));
        var settings = Map.of("client.id", "me", "group.instance.id", "one", "partition.assignment.strategy", "range");
        try (var member = BENCH.member(group, topic, settings)) {
            assertThat(member.assignment()).containsExactly(first, second);
            String id = BENCH.admin().describeGroup(group).members().get(0).memberId();

            assertThat(BENCH.run("groups --describe --group ? --offsets", group).rows())
                    .endsWith(
                            group + " " + topic + " 0 1 4 3 " + id + " /127.0.0.1 me",
                            group + " " + topic + " 1 - 1 - " + id + " /127.0.0.1 me");
            assertThat(BENCH.run("groups --describe --group ? --members --verbose", group)
                            .rows())
                    .containsExactly(
                            "GROUP CONSUMER-ID GROUP-INSTANCE-ID HOST CLIENT-ID #PARTITIONS CURRENT-ASSIGNMENT",
                            group + " " + id + " one /127.0.0.1 me 2 " + topic + ":0,1");
            assertThat(BENCH.run("groups --describe --state --group ?", group)
                            .rows()
                            .get(1))
                    .matches(group + " 127.0.0.1:\\d+ \\(\\d\\) range Stable 1");

            assertThat(BENCH.run("groups --reset-offsets --group ? --all-topics --to-latest", group)
                            .failure())
                    .contains("it is Stable");
            assertThat(BENCH.run("groups --delete --group ?", group).failure())
                    .endsWith("the group still has members.");
            assertThat(BENCH.run("groups --delete-offsets --group ? --topic ?", group, topic)
                            .failure())
                    .contains("still subscribes");
            assertThatThrownBy(() -> BENCH.admin().alterOffsets(group, Map.of(first, 0L)))
                    .hasMessageEndingWith("the group still has members.");
            assertThat(BENCH.admin().committedOffsets(group)).containsExactly(entry(first, 1L));
        }
    }

    @Test
    void namesCannotSteerTheTerminal() {
        String hostile = group + "\u001b[2J\n\u009b\u202e";
        try (var member = BENCH.member(hostile, topic, Map.of("client.id", "x\u001b]0;title\u0007\ry"))) {
            assertThat(member.assignment()).hasSize(2);
            for (String words : List.of(
                    "--list",
                    "--list --state",
                    "--describe --group ?",
                    "--describe --members --group ?",
                    "--delete --group ?")) {
                Outcome outcome = BENCH.run("groups " + words, hostile);

                assertThat(outcome.out() + outcome.err()).contains(group + "\\x1b[2J\\n\\u009b\\u202e");
                assertThat((outcome.out() + outcome.err()).lines()).allMatch(line -> line.matches("\\P{C}*"));
            }
        }
    }

    @Test
    void eachTargetChoosesItsOffsets() {
        BENCH.admin().alterOffsets(group, Map.of(first, 2L));

        assertThat(plan("--topic ? --to-earliest")).containsExactly(0L, 0L);
        assertThat(plan("--topic ? --to-latest")).containsExactly(4L, 1L);
        assertThat(plan("--topic ? --to-current")).containsExactly(2L, 1L);
        assertThat(plan("--topic ? --to-offset 3")).containsExactly(3L, 1L);
        assertThat(plan("--topic ?:0 --shift-by -1")).containsExactly(1L);
        assertThat(plan("--all-topics --shift-by -9")).containsExactly(0L);
        assertThat(plan("--all-topics --shift-by " + Long.MAX_VALUE)).containsExactly(4L);
        assertThat(plan("--topic ? --to-datetime 1970-01-01T00:00:02.500")).containsExactly(2L, 1L);
        assertThat(plan("--topic ? --to-datetime 1970-01-01T01:00:01.500+01:00"))
                .containsExactly(1L, 1L);
        assertThat(plan("--topic ? --to-datetime 1969-12-31T23:59:59.999Z")).containsExactly(0L, 0L);
        assertThat(plan("--topic ? --by-duration PT1H")).containsExactly(4L, 1L);
        assertThat(plan("--topic ? --by-duration P100000D")).containsExactly(0L, 0L);
        assertThat(BENCH.admin().committedOffsets(group))
                .as("all were dry runs")
                .containsExactly(entry(first, 2L));
    }

    @Test
    void aResetTakesEffectOnlyWithExecute() {
        String words = "groups --reset-offsets --group ? --topic ?:0 --to-offset 3";
        assertThat(BENCH.run(words, group, topic).err()).contains("add --execute");
        assertThat(BENCH.admin().committedOffsets(group)).isEmpty();

        assertThat(BENCH.run(words + " --execute", group, topic).rows())
                .containsExactly("GROUP TOPIC PARTITION NEW-OFFSET", group + " " + topic + " 0 3");
        assertThat(BENCH.admin().committedOffsets(group)).containsExactly(entry(first, 3L));
    }

    @Test
    void aResetThatCannotBeDoneChangesNothing() {
        BENCH.admin().alterOffsets(group, Map.of(first, 2L));
        String words = "groups --reset-offsets --execute --group ? ";

        assertThat(BENCH.run(words + "--topic ? --shift-by 1", group, topic).failure())
                .contains("no offset in " + second);
        assertThat(BENCH.run(words + "--topic ?:0,7 --to-earliest", group, topic)
                        .failure())
                .contains("the last partition");
        assertThat(BENCH.run(words + "--topic nowhere --to-earliest", group).failure())
                .contains("no topic 'nowhere'");
        assertThat(BENCH.run(words + "--all-topics --to-earliest", "nobody").failure())
                .contains("no committed offsets");
        assertThat(BENCH.admin().committedOffsets(group)).containsExactly(entry(first, 2L));
    }

    @Test
    void exportedOffsetsAreRestoredFromTheFile(@TempDir Path dir) throws IOException {
        String other = group + ", \"é\"";
        BENCH.admin().alterOffsets(group, Map.of(first, 1L));
        BENCH.admin().alterOffsets(other, Map.of(first, 3L, second, 1L));
        String export = "groups --reset-offsets --all-topics --to-current --export --group ?";
        assertThat(BENCH.run(export, group).lines()).containsExactly(topic + ",0,1");
        String csv = BENCH.run(export + " --group ?", group, other).out();
        BENCH.run("groups --delete --group ? --group ?", group, other).lines();

        // As Windows PowerShell's > would save it.
        Path file = Files.writeString(dir.resolve("offsets.csv"), csv.replace("\n", "\r\n") + "\r\n", UTF_16);
        BENCH.run("groups --reset-offsets --execute --group ? --group ? --from-file ?", group, other, file)
                .lines();

        assertThat(BENCH.admin().committedOffsets(group)).containsExactly(entry(first, 1L));
        assertThat(BENCH.admin().committedOffsets(other)).containsExactly(entry(first, 3L), entry(second, 1L));
    }

    @Test
    void aBadFileOfOffsetsNamesItsRow(@TempDir Path dir) throws IOException {
        Path file = dir.resolve("offsets.csv");
        String words = "groups --reset-offsets --group ? --from-file ?";

        Files.writeString(file, topic + ",0,1\n\n" + topic + ";1;1\n");
        assertThat(BENCH.run(words, group, file).failure()).contains("row 3: '" + topic + ";1;1' is not");
        Files.writeString(file, topic + ",0,1\n" + topic + ",0,2\n");
        assertThat(BENCH.run(words, group, file).failure()).endsWith("two offsets, 1 and 2.");
        Files.writeString(file, topic + ",0,1,\n" + topic + ",1,1,500\n");
        assertThat(BENCH.run(words, group, file).failure()).contains("row 2:", "another number of columns");
        Files.writeString(file, "naïve,0,1\n");
        assertThat(BENCH.run(words, group, file).failure()).containsPattern("no topic (can be called )?'naïve'");
    }

    @Test
    void offsetsAndGroupsAreDeleted() {
        BENCH.admin().alterOffsets(group, Map.of(first, 1L, second, 1L));

        assertThat(BENCH.run("groups --delete-offsets --group ? --topic ?:1", group, topic)
                        .rows())
                .endsWith(topic + " 1 Successful");
        assertThat(BENCH.admin().committedOffsets(group)).containsOnlyKeys(first);

        Outcome deletion = BENCH.run("groups --delete --group nobody --group ?", group);
        assertThat(deletion.out()).contains("('" + group + "') was successful");
        assertThat(deletion.failure()).isEqualTo("Could not delete the group 'nobody': there is no such group.");
        assertThat(BENCH.run("groups --describe --group ?", group).failure()).endsWith("there is no such group.");
    }

    private List<Long> plan(String words) {
        return BENCH.run("groups --reset-offsets --dry-run --group ? " + words, group, topic).rows().stream()
                .skip(1)
                .map(row -> Long.valueOf(row.substring(row.lastIndexOf(' ') + 1)))
                .toList();
    }
}
