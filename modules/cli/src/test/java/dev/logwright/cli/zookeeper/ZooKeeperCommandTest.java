package dev.logwright.cli.zookeeper;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.logwright.cli.Logwright;
import dev.logwright.coordination.zookeeper.real.Clients;
import dev.logwright.coordination.zookeeper.real.ConnectString;
import dev.logwright.lab.process.Classes;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.curator.framework.CuratorFramework;
import org.apache.zookeeper.CreateMode;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The shell, against a server that the command started in a process of its own. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ZooKeeperCommandTest {
    private record Run(int status, List<String> out, String err) {}

    @TempDir
    static Path folder;

    private static Process server;
    private static String address;
    private static CuratorFramework client;

    @BeforeAll
    static void startAServerWithSomeNodes() throws Exception {
        List<String> arguments = List.of("zookeeper", "server", "--dir", "my data", "--port", "0");
        server = new ProcessBuilder(
                        Classes.INHERITED.command(List.of("-XX:TieredStopAtLevel=1"), Logwright.class, arguments))
                .directory(folder.toFile())
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        String listening = server.inputReader(UTF_8).readLine();
        assertThat(listening).matches("ZooKeeper is listening on 127.0.0.1:\\d+, with its data in .*my data");
        assertThat(server.inputReader(UTF_8).readLine()).isEqualTo("Serving as standalone");
        address = listening.split("[ ,]", -1)[4];

        client = Clients.newClient(ConnectString.parse(address), 60_000);
        client.start();
        client.blockUntilConnected();
        client.create().forPath("/kafka", null);
        client.create().forPath("/kafka/two words", "größe\n\u001b[2J".getBytes(UTF_8));
        client.create().forPath("/kafka/ids", new byte[] {(byte) 0xff});
        client.create().withMode(CreateMode.EPHEMERAL).forPath("/kafka/ids/1", "{\"port\":9092}".getBytes(UTF_8));
    }

    @AfterAll
    static void stop() {
        try {
            client.close();
        } finally {
            server.destroyForcibly().onExit().join();
        }
    }

    @Test
    void aTreeShowsDataAsTextThatCannotSteerTheTerminal() {
        assertThat(shell("/kafka", "tree").out())
                .containsExactly(
                        "/", "  ids  \\xff", "    1 (ephemeral)  {\"port\":9092}", "  two words  größe\\n\\x1b[2J");
    }

    @Test
    void oneNodeCanBeListedReadAndDescribed() {
        assertThat(shell("", "ls", "/kafka/").out()).containsExactly("ids", "two words");
        assertThat(shell("/kafka", "get", "/ids/1").out()).containsExactly("{\"port\":9092}");
        assertThat(shell("/kafka", "stat", "/ids/1").out())
                .contains("version   0", "bytes     13", "children  0")
                .anyMatch(line -> line.startsWith("lifetime  ephemeral, in session 0x"));
    }

    @Test
    void mistakesAreNamedAndMakeNoNode() {
        assertThat(shell("/kafak", "ls").err()).contains("/: no such node under /kafak");
        assertThat(shell("", "get", "kafka").err()).contains("kafka: Path must start with /");
        assertThat(shell("", "rm", "/kafka").err()).contains("there is no command 'rm'");
        assertThat(shell("/kafka/", "ls").status()).isEqualTo(2);
        assertThat(shell("", "ls").out()).containsExactly("kafka", "zookeeper");
    }

    @Test
    void aScriptGoesOnAfterAMistakeAndFailsInTheEnd() {
        InputStream real = System.in;
        System.setIn(new ByteArrayInputStream("get /none\n\nget /two words\nquit\nls\n".getBytes(UTF_8)));
        try {
            Run run = shell("/kafka");

            assertThat(run.out()).containsExactly("größe\\n\\x1b[2J");
            assertThat(run.err()).contains("/none: no such node");
            assertThat(run.status()).isEqualTo(1);
        } finally {
            System.setIn(real);
        }
    }

    private static Run shell(String chroot, String... words) {
        var out = new StringWriter();
        var err = new StringWriter();
        int status = Logwright.commandLine()
                .setOut(new PrintWriter(out))
                .setErr(new PrintWriter(err))
                .execute(Stream.concat(
                                Stream.of("zookeeper", "shell", "--zookeeper", address + chroot), Stream.of(words))
                        .toArray(String[]::new));
        return new Run(status, out.toString().lines().toList(), err.toString());
    }
}
