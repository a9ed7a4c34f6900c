package dev.logwright.cli.lab;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the lab commands do without starting a process. */
class LabRefusalsTest extends LabFixture {
    private static final String PLAN = "{\"format\": 1, \"brokers\": 1, \"port\": 9092, \"settings\": {}}";

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            --brokers | 21                  | from 1 to 20 brokers, not 21
            --brokers | 0                   | from 1 to 20 brokers, not 0
            --set     | zookeeper.connect=x | use --zookeeper
            --zookeeper | host:port         | --zookeeper: 'host:port' is not
            --port    | 0                   | from 1 to 65436
            --port    | 65437               | from 1 to 65436
            --set     | num.partitions=many | num.partitions
            --set     | log.dirs=elsewhere  | use --dir
            --set     | listeners=x         | use --port and --listen
            --listen  | 127.0.0.1:9092      | with the port in --port
            """)
    void aBadOptionIsExplainedBeforeAnythingIsWritten(String option, String value, String explanation) {
        assertThat(fails("up", "--detach", option, value)).contains(explanation);
        assertThat(dir).doesNotExist();
    }

    @Test
    void wrongUsageHasItsOwnExitStatus() {
        assertThat(lab("up", "--set", "no-equals-sign").status()).isEqualTo(2);
        assertThat(lab("kill", "first").status()).isEqualTo(2);
    }

    @Test
    void withNoLabThereIsNothingToAskAndNothingToEnd() {
        assertThat(fails("status")).contains("no lab is running in " + dir);
        assertThat(fails("kill", "1")).contains("no lab is running");
        assertThat(succeeds("down")).contains("No lab is running");
        assertThat(succeeds("reset")).contains("no lab to delete");
        assertThat(dir).doesNotExist();
    }

    @Test
    void aDirectoryThatOnlyLooksLikeALabIsNeitherResetNorTakenOver() throws IOException {
        Path theirs = write("broker-1/data/thesis.txt", "mine");

        assertThat(fails("reset")).contains("not a lab's directory", "nothing was deleted");
        assertThat(fails("up", "--port", port)).contains("broker-1 is in the way");
        assertThat(fails("reset")).contains("nothing was deleted");
        assertThat(theirs).hasContent("mine");
    }

    @Test
    void aLabWithDataKeepsAllItsBrokersAndItsZooKeeper() throws IOException {
        write("logwright-lab.json", """
                {"format": 2, "brokers": 3, "port": 9092, "settings": {}, "racks": [], "zookeeper": null,
                 "standalone": false}""");
        write("broker-1/data/meta.properties", "");

        assertThat(fails("up", "--port", port, "--brokers", "2")).contains("has 3 brokers", "cannot come up with 2");
        assertThat(fails("up", "--port", port, "--zookeeper", "127.0.0.1:" + port))
                .contains("in its own ZooKeeper");
    }

    @Test
    void aNewZooKeeperNeverMovesIntoAFolderOfTheUsers() throws IOException {
        write("logwright-lab.json", PLAN);
        write("broker-1/data/topics.catalog", "");
        write("zookeeper/notes.txt", "mine");

        assertThat(fails("up", "--port", port, "--brokers", "3")).contains("zookeeper is in the way");
    }

    @Test
    void resetDeletesOnlyWhatTheLabMade() throws IOException {
        write("logwright-lab.json", PLAN);
        write("broker-1/data/t-0/00000000000000000000.log", "records");
        Path notes = write("zookeeper/notes.txt", "mine");

        succeeds("reset");

        assertThat(dir.toFile().list()).containsExactly("zookeeper");
        assertThat(notes).hasContent("mine");
    }

    @Test
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "making a link needs a privilege")
    void resetFollowsNoLink(@TempDir Path elsewhere) throws IOException {
        write("logwright-lab.json", PLAN);
        Path outside = Files.writeString(elsewhere.resolve("keep.txt"), "mine");
        Files.createSymbolicLink(dir.resolve("broker-1"), elsewhere);

        succeeds("reset");

        assertThat(dir).isEmptyDirectory();
        assertThat(outside).hasContent("mine");
    }

    @Test
    void aLabInAnotherFormatIsLeftAlone() throws IOException {
        Path plan = write("logwright-lab.json", "{\"format\": 3}");

        assertThat(fails("up")).contains("is in format 3", "reads format 2");
        assertThat(fails("reset")).contains("is in format 3");
        assertThat(plan).exists();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ''
            {"format": 1, "brok
            {"format": 1}
            {"format": 1, "brokers": 1, "port": 9092, "settings": null}
            {"format": 2, "brokers": 1, "port": 9092, "settings": {}}
            []
            """)
    void aDamagedPlanIsReportedAndCanBeReset(String text) throws IOException {
        write("logwright-lab.json", text);

        assertThat(fails("up")).contains("logwright-lab.json is damaged");
        succeeds("reset");
        assertThat(dir).isEmptyDirectory();
    }

    @Test
    void staleStateThatNamesSomeoneElsesProcessAndPortIsNotBelieved() throws IOException {
        long recycled = ProcessHandle.current().pid();
        write("logwright-lab.json", PLAN);
        write("supervisor/process.lock", "");
        try (var stranger = listenOn(0)) {
            write(
                    "supervisor/contact.json",
                    "{\"format\": 1, \"port\": " + stranger.getLocalPort() + ", \"token\": \"old\", \"pid\": "
                            + recycled + "}");

            assertThat(fails("status")).contains("no lab is running");
            assertThat(succeeds("down")).contains("No lab is running");
            assertThat(succeeds("reset")).contains("Deleted the lab");
        }
    }

    private Path write(String name, String text) throws IOException {
        Path file = dir.resolve(name);
        Files.createDirectories(file.getParent());
        return Files.writeString(file, text);
    }
}
