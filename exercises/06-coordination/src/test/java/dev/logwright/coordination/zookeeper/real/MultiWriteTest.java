package dev.logwright.coordination.zookeeper.real;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.logwright.coordination.zookeeper.Op;
import dev.logwright.coordination.zookeeper.Znode;
import dev.logwright.coordination.zookeeper.ZooKeeperException;
import dev.logwright.coordination.zookeeper.simulated.SimulatedZooKeeper;
import dev.logwright.runtime.Failures;
import dev.logwright.runtime.simulated.SimulatedLoop;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.lifecycle.AfterContainer;
import net.jqwik.api.lifecycle.BeforeContainer;
import org.apache.zookeeper.data.Stat;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class MultiWriteTest {
    private static final String MADE = "made";
    private static final List<String> PATHS = List.of("/a", "/b", "/a/c");

    private static TestEnsemble ensemble;

    @BeforeAll
    @BeforeContainer
    static void startZooKeeper() throws IOException {
        ensemble = new TestEnsemble();
    }

    @AfterAll
    @AfterContainer
    static void stopZooKeeper() throws IOException {
        ensemble.close();
    }

    @Test
    void stepsAreMadeInTheirOrder() throws Exception {
        String a = ensemble.newFolder() + "/a";

        assertThat(outcome(create(a), create(a + "/b"), new Op.Update(a, "two", 0), new Op.Delete(a + "/b", 0)))
                .as("each step is possible after those before it")
                .isEqualTo(MADE);
        assertThat(describe(a)).as("the node was made, then changed").isEqualTo("'two' at version 1");
        assertThat(describe(a + "/b")).as("the child was made, then deleted").isEqualTo("absent");
    }

    @Test
    void dataIsStoredAsUtf8() throws Exception {
        String folder = ensemble.newFolder();

        outcome(new Op.Create(folder + "/a", "größe ☃", false), new Op.Update(folder, "大きさ", 0));

        assertThat(describe(folder + "/a")).as("what a create stored").isEqualTo("'größe ☃' at version 0");
        assertThat(describe(folder)).as("what an update stored").isEqualTo("'大きさ' at version 1");
    }

    @Test
    void onlyAnEphemeralNodeBelongsToTheSession() throws Exception {
        String folder = ensemble.newFolder();

        outcome(new Op.Create(folder + "/e", "", true), create(folder + "/p"));

        assertThat(stat(folder + "/e").getEphemeralOwner())
                .as("the owner of the ephemeral node")
                .isEqualTo(ensemble.client().getZookeeperClient().getZooKeeper().getSessionId());
        assertThat(stat(folder + "/p").getEphemeralOwner())
                .as("a persistent node has no owner")
                .isZero();
    }

    @Test
    void aStepThatNamesAVersionNeedsThatVersion() throws Exception {
        String node = ensemble.newFolder();

        for (Op stale : List.of(new Op.Check(node, 7), new Op.Update(node, "x", 7), new Op.Delete(node, 7))) {
            assertThat(outcome(stale)).as("%s, on a node at version 0", stale).isEqualTo("BAD_VERSION at step 0");
        }
        assertThat(outcome(new Op.Check(node, 0), new Op.Delete(node, Op.ANY_VERSION)))
                .as("the right version, and then any version")
                .isEqualTo(MADE);
    }

    @Test
    void aFailureNamesTheGuiltyStepAndChangesNothing() throws Exception {
        String folder = ensemble.newFolder();

        assertThat(outcome(create(folder + "/a"), create(folder), create(folder + "/b")))
                .as("the second of three steps makes a node that exists")
                .isEqualTo("NODE_EXISTS at step 1");
        assertThat(ensemble.other().getChildren().forPath(folder))
                .as("the other two steps must not be made")
                .isEmpty();
    }

    @Test
    void sendReturnsWithoutWaitingForTheAnswer() throws Exception {
        String folder = ensemble.newFolder();
        CountDownLatch answers = ensemble.holdAnswers();
        try {
            assertThat(MultiWrite.send(ensemble.client(), List.of(create(folder + "/a")))
                            .isDone())
                    .as("is the future complete, though the answer has been held back?")
                    .isFalse();
        } finally {
            answers.countDown();
        }
    }

    @Test
    void noStepIsToBlameForALostConnection() throws Exception {
        String folder = ensemble.newFolder();
        ensemble.stop();
        try {
            assertThat(outcome(create(folder + "/a")))
                    .as("ZooKeeper is down")
                    .isEqualTo("CONNECTION_LOST at step " + ZooKeeperException.NO_STEP);
        } finally {
            ensemble.restart();
        }
    }

    /** The model is the simulator's ZooKeeper. */
    @Property(tries = 40)
    void anyWritesEndAsTheyDoInAModel(@ForAll("writes") List<List<Op>> writes) throws Exception {
        String folder = ensemble.newFolder();
        var model = new SimulatedZooKeeper(new SimulatedLoop(0), 0);
        model.write(create(folder));

        for (List<Op> write : writes) {
            Op[] ops = write.stream().map(op -> under(folder, op)).toArray(Op[]::new);
            String expected = MADE;
            try {
                model.write(ops);
            } catch (ZooKeeperException e) {
                expected = describe(e);
            }
            assertThat(outcome(ops)).as("the outcome of %s", write).isEqualTo(expected);
        }
        for (String path : PATHS) {
            assertThat(describe(folder + path))
                    .as("%s, in the end", path)
                    .isEqualTo(model.read(folder + path)
                            .map(MultiWriteTest::describe)
                            .orElse("absent"));
        }
    }

    @Provide
    Arbitrary<List<List<Op>>> writes() {
        Arbitrary<Op> step = Combinators.combine(
                        Arbitraries.of(0, 0, 1, 2, 3),
                        Arbitraries.of(PATHS),
                        Arbitraries.of("", "x", "é"),
                        Arbitraries.of(Op.ANY_VERSION, 0, 1))
                .as((kind, path, data, version) -> switch (kind) {
                    case 0 -> new Op.Create(path, data, false);
                    case 1 -> new Op.Update(path, data, version);
                    case 2 -> new Op.Delete(path, version);
                    default -> new Op.Check(path, version);
                });
        return step.list().ofMinSize(1).ofMaxSize(3).list().ofMaxSize(10);
    }

    private static Op under(String folder, Op op) {
        String path = folder + op.path();
        if (op instanceof Op.Create create) {
            return new Op.Create(path, create.data(), false);
        } else if (op instanceof Op.Update update) {
            return new Op.Update(path, update.data(), update.version());
        }
        return op instanceof Op.Delete delete
                ? new Op.Delete(path, delete.version())
                : new Op.Check(path, ((Op.Check) op).version());
    }

    private static Op create(String path) {
        return new Op.Create(path, "", false);
    }

    private static String outcome(Op... ops) throws Exception {
        CompletableFuture<Void> written = MultiWrite.send(ensemble.client(), List.of(ops));
        TestEnsemble.until("the write's future completes", written::isDone);
        return written.handle((done, failure) -> failure == null ? MADE : describe(Failures.cause(failure)))
                .join();
    }

    private static String describe(Throwable failure) {
        return failure instanceof ZooKeeperException e ? e.kind() + " at step " + e.step() : failure.toString();
    }

    private static String describe(String path) throws Exception {
        Stat stat = stat(path);
        if (stat == null) {
            return "absent";
        }
        return describe(
                new Znode(new String(ensemble.other().getData().forPath(path), UTF_8), stat.getVersion(), 0, 0));
    }

    private static String describe(Znode node) {
        return "'" + node.data() + "' at version " + node.version();
    }

    private static Stat stat(String path) throws Exception {
        return ensemble.other().checkExists().forPath(path);
    }
}
