package dev.logwright.cli.tools;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What the tools say before they have reached a broker. */
class UsageTest {
    /** Bound, so that nothing else can have the port, and not listening, so that it refuses. */
    private static Socket nobody;

    @BeforeAll
    static void holdAPort() throws IOException {
        nobody = new Socket();
        nobody.bind(new InetSocketAddress(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), 0));
    }

    @AfterAll
    static void releaseIt() throws IOException {
        nobody.close();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "topics --list",
                "produce --topic t",
                "consume --topic t",
                "groups --list",
                "configs --describe --topic t",
                "reassign --list"
            })
    void aRefusedConnectionIsOneSentence(String words) {
        assertThat(run(words).failure()).startsWith("No broker answers at " + address() + " (");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            topics --list --zookeeper localhost:2181       | Kafka's --zookeeper is not supported: give a broker's
            topics --describe --topic-id=abc               | Kafka's --topic-id is not supported
            topics --version                               | Kafka's --version is not supported
            topics                                         | Give one of --create, --list, --describe
            topics --list --create                         | --create does not go with --list.
            topics --create                                | --create needs --topic.
            topics --create --topic t --partitions 0       | --partitions must be at least 1, not 0.
            topics --list --partitions 2                   | --partitions goes only with --create or --alter.
            topics --alter --topic t --config a=b          | change settings with 'logwright configs --alter'
            topics --list --unavailable-partitions         | --unavailable-partitions goes only with --describe.
            produce --topic t --line-reader x              | Kafka's --line-reader is not supported
            produce --topic t --property parse.key=yes     | parse.key must be true or false, not 'yes'.
            produce --topic t --property acks=1            | The producer's own settings go in --command-property.
            produce --topic t --property key.separator=    | key.separator cannot be empty.
            consume --topic t --offset 3                   | --offset goes only with --partition.
            consume --topic t --partition 0 --offset -3    | --offset must be earliest, latest or a number
            consume --topic t --partition 0 --group g      | --partition does not go with a group
            consume --topic t --property print.keys=true   | 'print.keys' is not one of the properties
            consume --topic t --group=                     | A group's id cannot be empty.
            consume --topic t --isolation-level serializable | --isolation-level must be read_committed or
            consume --topic t --formatter my.Own           | Kafka's --formatter my.Own is not supported
            consume --topic t --value-deserializer my.Own  | value.deserializer cannot be 'my.Own'
            consume --topic t --group a --consumer-property group.id=b | --group does not go with group.id=b.
            groups --describe                              | Give one of --group, --all-groups.
            groups --list --type classic                   | Kafka's --type is not supported
            groups --describe --group g --members --state  | --members does not go with --state.
            groups --reset-offsets --group g --topic t     | Give one of --to-earliest, --to-latest
            groups --reset-offsets --group g --to-latest   | Give one of --topic, --all-topics.
            groups --reset-offsets --to-datetime 2030-02-30T00:00:00 | is not a time such as
            groups --reset-offsets --by-duration 15m       | '15m' is not a duration such as PT15M
            groups --delete --group g --execute            | --execute goes only with --reset-offsets.
            configs --describe --entity-type users         | --entity-type must be topics or brokers
            configs --alter --broker 1 --add-config a=b    | --alter cannot change a broker
            configs --alter --topic t --add-config a=b,c   | --add-config has 'c' where key=value should be
            configs --alter --topic t                      | --alter needs a setting
            reassign --execute --throttle 1000             | Kafka's --throttle is not supported
            reassign --generate --broker-list 1,1          | --broker-list has 1 twice
            reassign --verify                              | --verify needs --reassignment-json-file.
            """)
    void wrongUsageIsNamed(String words, String expected) {
        assertThat(run(words).mistake()).contains(expected);
    }

    @Test
    void anAddressNeedsAPort() {
        assertThat(Invocation.of("localhost", "topics --list").run().mistake())
                .contains("cannot be 'localhost'", "host:port");
    }

    @Test
    void aServerThatHangsUpIsNoBroker() throws IOException {
        try (var server = new ServerSocket(0, 50, nobody.getLocalAddress())) {
            var unused = CompletableFuture.runAsync(() -> hangUpOnAll(server));

            assertThat(Invocation.of("127.0.0.1:" + server.getLocalPort(), "topics --list")
                            .run()
                            .failure())
                    .startsWith("No broker answers at ");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            ``                                                                    | it lists no "partitions"
            {"partitions":[{"topic":"t","partition":0,"replicas":[1]},]}          | not valid JSON at line 1, column 59
            Proposed partition reassignment configuration                         | not valid JSON at line 1
            {"partitions":[{"topic":"t","partition":0,"replicas":[1]}]} {}        | not valid JSON
            {"version":2,"partitions":[]}                                         | its "version" is 2, and only 1 can be read
            {"partitions":[{"partition":0,"replicas":[1]}]}                       | needs a "topic"
            {"partitions":[{"topic":"t","replicas":[1]}]}                         | in "partition"
            {"partitions":[{"topic":"t","partition":0.5,"replicas":[1]}]}         | needs a whole number
            {"partitions":[{"topic":"t","partition":0,"replicas":["1"]}]}         | without quotes, in "replicas"
            {"partitions":[{"topic":"t","partition":0,"replicas":[]}]}            | needs a list of "replicas"
            {"partitions":[{"topic":"t","partition":0,"replicas":[1,1]}]}         | names a broker twice
            {"partitions":[{"topic":"t","partition":0,"replicas":[1],"replicas":[2]}]} | 'replicas'
            {"partitions":[{"topic":"t","partition":0,"replicas":[1],"log_dirs":["/d"]}]} | chooses a directory
            {"partitions":[{"topic":"t","partition":0,"replicas":[1]},{"topic":"t","partition":0,"replicas":[2]}]} | t-0 is listed twice
            """)
    void aBadPlanIsRefusedWithItsFault(String json, String expected, @TempDir Path dir) throws IOException {
        Path plan = Files.writeString(dir.resolve("plan.json"), json);

        assertThat(run("reassign --execute --reassignment-json-file ?", plan).failure())
                .startsWith("Cannot use " + plan)
                .contains(expected);
    }

    private static void hangUpOnAll(ServerSocket server) {
        try {
            while (true) {
                server.accept().close();
            }
        } catch (IOException closed) {
            // The test is over.
        }
    }

    private static Outcome run(String words, Object... values) {
        return Invocation.of(address(), words, values).run();
    }

    private static String address() {
        return "127.0.0.1:" + nobody.getLocalPort();
    }
}
