package dev.logwright.lab.process;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Children that go wrong. Those that go right are tested through the lab's commands. */
class ChildProcessesTest {
    private static final Duration PATIENCE = Duration.ofMinutes(1);

    @TempDir
    Path dir;

    @Test
    void aBrokerRefusesToRunTheReferenceInPlaceOfAPromisedClass() throws IOException {
        String promised = "dev.logwright.pubsub.KeyPartitioner";
        var broken = new Classes(
                List.of(dir.toString()),
                List.of("-Dlogwright.mine.folder=" + dir, "-Dlogwright.mine.classes=" + promised));
        Map<String, String> settings = Map.of("listeners", "PLAINTEXT://127.0.0.1:0");

        try (var broker = BrokerProcess.launch("the broker", new Home(dir), settings, broken)) {
            assertThatThrownBy(broker::awaitReady).hasMessageContaining(promised + " should be your version");
            assertThat(broker.process().isAlive()).isFalse();
        }
    }

    @Test
    void aChildWhoseShutdownHangsEndsItselfAllTheSame() throws Exception {
        var home = new Home(dir);
        ChildJvm child = launch(List.of());
        try {
            child.awaitReady(PATIENCE);
            assertThat(home.isOccupied()).isTrue();

            assertThat(child.stop(PATIENCE)).as("stopped cleanly").isFalse();

            assertThat(home.isOccupied()).isFalse();
            assertThat(home.log()).content().contains("a stray println", "No clean shutdown");
        } finally {
            child.kill();
        }
    }

    @Test
    void aJvmThatCannotStartPointsToItsLog() throws IOException {
        ChildJvm child = launch(List.of("-XX:+NoSuchOption"));

        assertThatThrownBy(() -> child.awaitReady(PATIENCE))
                .hasMessage("the child ended before it was ready. Its log is " + new Home(dir).log());
        assertThat(new Home(dir).log()).content().contains("NoSuchOption");
    }

    private ChildJvm launch(List<String> jvmOptions) throws IOException {
        List<String> command = Classes.INHERITED.command(jvmOptions, Stubborn.class, List.of());
        return ChildJvm.launch("the child", new Home(dir), command, news -> {});
    }

    static final class Stubborn {
        private Stubborn() {}

        public static void main(String[] args) {
            Parent.serve("occupied", parent -> {
                Runtime.getRuntime().addShutdownHook(new Thread(new Semaphore(0)::acquireUninterruptibly));
                parent.stopWithParent(Duration.ofMillis(100));
                System.out.println("a stray println");
                parent.ready("");
                new CountDownLatch(1).await();
            });
        }
    }
}
