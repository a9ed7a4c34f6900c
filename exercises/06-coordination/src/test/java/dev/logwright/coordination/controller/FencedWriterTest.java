package dev.logwright.coordination.controller;

import static org.assertj.core.api.Assertions.assertThat;

import dev.logwright.coordination.TestSession;
import dev.logwright.coordination.znode.ControllerEpoch;
import dev.logwright.coordination.znode.Json;
import dev.logwright.coordination.znode.Layout;
import dev.logwright.coordination.zookeeper.Op;
import dev.logwright.coordination.zookeeper.Znode;
import dev.logwright.coordination.zookeeper.ZooKeeperException.Kind;
import dev.logwright.testkit.Seed;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;

class FencedWriterTest {
    private static final Op CREATE = new Op.Create("/new", "made", false);
    private static final Op UPDATE = new Op.Update("/state", "changed", 0);
    private static final Op DELETE = new Op.Delete("/old", Op.ANY_VERSION);

    private final TestSession session = sessionOfEpochOne();
    private final FencedWriter writer = new FencedWriter(session, session.loop, 1);

    @Test
    void theControllersStepsAreMadeInOneWrite() {
        session.await(writer.writePiece(List.of(CREATE, UPDATE, DELETE)));

        assertThat(data("/new")).hasValue("made");
        assertThat(data("/state")).hasValue("changed");
        assertThat(data("/old")).isEmpty();
        assertThat(session.writes).hasSize(1);
        assertThat(version(session, Layout.CONTROLLER_EPOCH))
                .as("the fence is checked, not changed")
                .isEqualTo(1);
    }

    @Test
    void aControllerThatHasBeenReplacedWritesNothing() {
        elect(session);

        assertThat(session.failureOf(writer.writePiece(List.of(UPDATE)))).isEqualTo(Kind.BAD_VERSION);
        assertThat(data("/state")).hasValue("first");
    }

    @Test
    void anElectionAtTheLastMomentStillCounts() {
        session.beforeNextWrite(() -> elect(session));

        assertThat(session.failureOf(writer.writePiece(List.of(UPDATE)))).isEqualTo(Kind.BAD_VERSION);
        assertThat(data("/state")).hasValue("first");
    }

    @Test
    void aPieceWithNoStepsStillChecksTheFence() {
        session.await(writer.writePiece(List.of()));
        elect(session);

        assertThat(session.failureOf(writer.writePiece(List.of()))).isEqualTo(Kind.BAD_VERSION);
    }

    @Test
    void aWriteThatNeverArrivedIsMadeAgainAfterAPause() {
        long began = session.loop.monotonicMillis();
        IntStream.range(0, 20).forEach(attempt -> session.failNextWrite(Kind.CONNECTION_LOST, false));

        session.await(writer.writePiece(List.of(UPDATE)));

        assertThat(data("/state")).hasValue("changed");
        assertThat(session.loop.monotonicMillis() - began)
                .as("simulated milliseconds for 20 pauses")
                .isGreaterThanOrEqualTo(20 * 50);
    }

    @Test
    void aWriteWhoseReplyWasLostIsRecognized() {
        for (Op step : List.of(UPDATE, CREATE, DELETE)) {
            session.failNextWrite(Kind.CONNECTION_LOST, true);

            session.await(writer.writePiece(List.of(step)));
        }
        assertThat(version(session, "/state")).as("the update was made once").isEqualTo(1);
    }

    @Test
    void theReadThatRecognizesItCanBeLostToo() {
        session.failNextWrite(Kind.CONNECTION_LOST, true);
        session.loseNextRead();

        session.await(writer.writePiece(List.of(UPDATE)));

        assertThat(version(session, "/state")).isEqualTo(1);
    }

    @Test
    void somebodyElsesWriteIsNotMistakenForOurs() {
        session.ensemble.write(new Op.Update("/state", "edited by hand", 0));
        session.failNextWrite(Kind.CONNECTION_LOST, false);

        assertThat(session.failureOf(writer.writePiece(List.of(CREATE, UPDATE))))
                .isEqualTo(Kind.BAD_VERSION);
    }

    @Test
    void withoutALostConnectionAConflictIsAlwaysAFailure() {
        session.ensemble.write(UPDATE);

        assertThat(session.failureOf(writer.writePiece(List.of(UPDATE, CREATE))))
                .as("/new was never made")
                .isEqualTo(Kind.BAD_VERSION);
    }

    @Test
    void aReplacedControllerHearsOfItEvenIfItsSuccessorDecidedTheSame() {
        session.failNextWrite(Kind.CONNECTION_LOST, false);
        session.afterNextWrite(() -> {
            elect(session);
            session.ensemble.write(UPDATE);
        });

        assertThat(session.failureOf(writer.writePiece(List.of(UPDATE)))).isEqualTo(Kind.BAD_VERSION);
    }

    @Test
    void theEndOfTheSessionEndsTheAttempts() {
        session.failNextWrite(Kind.CONNECTION_LOST, false);
        session.failNextWrite(Kind.SESSION_OVER, false);

        assertThat(session.failureOf(writer.writePiece(List.of(UPDATE)))).isEqualTo(Kind.SESSION_OVER);
    }

    @Property(tries = 60)
    void whateverIsLostEachWriteIsMadeExactlyOnce(
            @ForAll @Size(max = 4) List<@Size(max = 3) List<Boolean>> lossesThatReachZooKeeper) {
        TestSession own = sessionOfEpochOne();
        var fenced = new FencedWriter(own, own.loop, 1);
        int version = 0;
        for (List<Boolean> losses : lossesThatReachZooKeeper) {
            losses.forEach(reaches -> own.failNextWrite(Kind.CONNECTION_LOST, reaches));

            own.await(fenced.writePiece(List.of(
                    new Op.Update("/old", "any version will do", Op.ANY_VERSION),
                    new Op.Update("/state", "decision " + version, version))));

            assertThat(version(own, "/state")).as("one version for each write").isEqualTo(++version);
        }
    }

    private static TestSession sessionOfEpochOne() {
        TestSession session = TestSession.inNewCluster(Seed.value());
        elect(session);
        session.ensemble.write(new Op.Create("/state", "first", false), new Op.Create("/old", "", false));
        return session;
    }

    private static void elect(TestSession session) {
        int last = version(session, Layout.CONTROLLER_EPOCH);
        session.ensemble.write(new Op.Update(Layout.CONTROLLER_EPOCH, Json.write(new ControllerEpoch(last + 1)), last));
    }

    private static int version(TestSession session, String path) {
        return session.ensemble.read(path).orElseThrow().version();
    }

    private Optional<String> data(String path) {
        return session.ensemble.read(path).map(Znode::data);
    }
}
