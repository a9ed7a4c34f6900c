package dev.logwright.simulator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.logwright.pubsub.TopicPartition;
import dev.logwright.simulator.check.Polls;
import dev.logwright.simulator.trace.Invariant;
import dev.logwright.simulator.trace.Violation;
import dev.logwright.simulator.world.Content;
import dev.logwright.simulator.world.SimulatedBroker;
import dev.logwright.testkit.Seed;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The checks that no story's planted bug reaches are shown here to be able to fail. */
class SimulatedClusterTest {
    private final SimulatedCluster cluster =
            SimulatedCluster.start(Seed.value(), 3, Map.of("log.index.interval.bytes", "0"));
    private final TopicPartition orders = cluster.createPartition("orders", 2, 3, 1);

    @Test
    void writesGoOnThroughTheDeathOfALeader() {
        cluster.write(orders, "first");
        cluster.leader(orders).kill();
        cluster.write(orders, "second");

        assertThat(cluster.leader(orders).id()).isEqualTo(3);
        assertThat(cluster.read(orders).values()).map(Content::value).containsExactly("first", "second");
        cluster.healAndVerify();
        assertThat(cluster.decision(orders).inSync()).containsExactlyInAnyOrder(1, 2, 3);
    }

    @Test
    void aLossIsExplainedInWordsWithTheEventsBeforeIt() {
        cluster.write(orders, "first");
        cluster.world().brokers().forEach(SimulatedBroker::cutPowerAtWorst);

        assertThatThrownBy(cluster::healAndVerify)
                .isInstanceOf(Violation.class)
                .hasMessageContainingAll(
                        "Every replica that could be elected has every committed record",
                        "'first' from epoch 0 was committed at offset 0",
                        "broker3   loses power");
    }

    @Test
    void aLossThatIsExpectedBreaksNothing() {
        cluster.trace().expectLosses();
        cluster.write(orders, "first");
        cluster.world().brokers().forEach(SimulatedBroker::cutPowerAtWorst);

        cluster.healAndVerify();
        assertThat(cluster.read(orders)).isEmpty();
    }

    @Test
    void anExceptionOnABrokersLoopEndsTheRun() {
        cluster.broker(2).process().execute(() -> {
            throw new IllegalStateException("a bug");
        });
        assertThat(violationOf(() -> cluster.advance(1)).getCause()).hasMessage("a bug");
        assertThat(cluster.broker(2).isAlive()).isFalse();
    }

    @Test
    void tasksThatNeverLetTimePassEndTheRun() {
        cluster.world().after(0, this::spin);
        assertThat(violationOf(() -> cluster.advance(1)).detail()).contains("time stands still");
    }

    @Test
    void waitingInVainSaysForWhat() {
        assertThat(violationOf(() -> cluster.await("Godot", () -> false)).detail())
                .endsWith("in vain for Godot");
    }

    @Test
    void aLogThatCannotBeReadByItsIndexIsFound() throws IOException {
        for (int i = 0; i < 5; i++) {
            cluster.write(orders, "record " + i);
            cluster.advance(10);
        }
        Path index = Path.of("/data/orders-0/00000000000000000000.timeindex");
        // The last byte of the second entry, which is part of its offset.
        cluster.broker(3).disk().flipByte(index, 23);

        assertThat(violationOf(cluster::healAndVerify).invariant()).isEqualTo(Invariant.INDEXES_MATCH_THE_LOG);
    }

    @Test
    void aHighWatermarkBeyondTheLogIsFound() {
        cluster.write(orders, "first");
        var unused = cluster.leader(orders).replica(orders).orElseThrow().log().truncateTo(0);
        cluster.trace().expectLosses();

        assertThat(violationOf(() -> cluster.advance(1_000)).invariant()).isEqualTo(Invariant.HIGH_WATERMARK_IS_SOUND);
    }

    @Test
    void aConsumerThatSkipsIsFound() {
        assertThat(violationOf(() -> poll(0, 2)).detail()).contains("skipped offset 1");
    }

    @Test
    void aConsumerThatGoesBackIsFound() {
        assertThat(violationOf(() -> poll(0, 1, 1)).detail()).contains("went back to offset 1");
    }

    @Test
    void aRecordThatWasDeniedAndIsThenReadIsFound() {
        cluster.write(orders, "first");
        cluster.checks().deniedWriting(orders, new Content(null, "first"));

        assertThat(violationOf(() -> cluster.read(orders)).invariant()).isEqualTo(Invariant.NOTHING_IS_INVENTED);
    }

    private void poll(long... offsets) {
        for (int i = 0; i < 3; i++) {
            cluster.write(orders, "record " + i);
        }
        Polls polls = cluster.checks().pollsOf("a consumer");
        for (long offset : offsets) {
            polls.got(orders, offset);
        }
        cluster.advance(1);
    }

    private void spin() {
        cluster.world().after(0, this::spin);
    }

    private static Violation violationOf(Runnable script) {
        Violation violation = catchThrowableOfType(Violation.class, script::run);
        assertThat(violation).as("a violation").isNotNull();
        return violation;
    }
}
