package dev.logwright.server;

import static dev.logwright.server.SimulatedBroker.DATA;
import static dev.logwright.wire.ErrorCode.KAFKA_STORAGE_ERROR;
import static dev.logwright.wire.ErrorCode.NONE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.logwright.runtime.Failures;
import dev.logwright.runtime.simulated.DiskOperation;
import dev.logwright.runtime.simulated.SimulatedCrash;
import dev.logwright.server.settings.ServerSettings;
import dev.logwright.testkit.Seed;
import dev.logwright.wire.ErrorCode;
import dev.logwright.wire.message.DeleteTopics;
import dev.logwright.wire.message.Metadata;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletionException;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;

/** What clients see of a whole broker when its disk fills, fails or loses power. */
class DiskTroubleTest {
    private static final Map<String, String> SYNC_EVERY_WRITE = Map.of("log.flush.interval.messages", "1");

    private SimulatedBroker broker = new SimulatedBroker(Seed.value(), SYNC_EVERY_WRITE);

    @Test
    void aPowerCutAtAnyStepKeepsEveryChangeThatWasAcknowledged() throws IOException {
        int steps = 0;
        for (boolean finished = false; !finished; steps++) {
            broker = new SimulatedBroker(Seed.value() + steps, SYNC_EVERY_WRITE);
            broker.disk.faults().crashAfter(steps);
            var acknowledged = new ArrayList<String>();
            finished = survives(() -> lifeOfTwoTopics(acknowledged));
            broker.losePower();
            broker.start();

            List<String> topics =
                    broker.topics().stream().map(Metadata.TopicResponse::name).toList();
            if (acknowledged.contains("kept")) {
                assertThat(broker.readAll("kept")).containsExactly("safe");
            }
            if (acknowledged.contains("remade")) {
                assertThat(broker.readAll("drafts")).isSubsetOf("new");
            }
            if (acknowledged.contains("new")) {
                assertThat(broker.readAll("drafts")).containsExactly("new");
            }
            if (acknowledged.contains("deleted") && topics.contains("drafts")) {
                assertThat(broker.readAll("drafts")).doesNotContain("old");
            }
            assertThat(broker.disk.exists(DATA.resolve("drafts-0")))
                    .as("a directory is there exactly if its topic is, after a cut at step %d", steps)
                    .isEqualTo(topics.contains("drafts"));
        }
        assertThat(steps).as("steps tried").isGreaterThan(50);
    }

    @Test
    void aFullDiskRefusesWritesServesReadsAndRecoversWhenThereIsRoom() {
        broker.create("orders", 1);
        broker.disk.setCapacity(broker.disk.usedBytes() + 1000);
        var acknowledged = new ArrayList<String>();
        while (broker.produce("orders", "order " + acknowledged.size()) == NONE) {
            acknowledged.add("order " + acknowledged.size());
        }
        assertThat(broker.produce("orders", "no room for this")).isEqualTo(KAFKA_STORAGE_ERROR);
        assertThat(broker.create("more", 1)).isEqualTo(KAFKA_STORAGE_ERROR);
        assertThat(broker.readAll("orders")).isNotEmpty().isEqualTo(acknowledged);

        broker.disk.setCapacity(Long.MAX_VALUE);
        assertThat(broker.produce("orders", "room again")).isEqualTo(NONE);
        acknowledged.add("room again");
        broker.losePower();
        broker.start();
        assertThat(broker.readAll("orders")).isEqualTo(acknowledged);
        assertThat(broker.topics()).hasSize(1);
    }

    @Test
    void aFailedSyncTakesOnlyItsOwnPartitionOfflineUntilARestart() {
        broker.create("hurt", 1);
        broker.create("well", 1);
        broker.produce("hurt", "before");
        broker.disk.faults().failNext(DiskOperation.SYNC);

        assertThat(broker.produce("hurt", "during")).isEqualTo(KAFKA_STORAGE_ERROR);
        assertThat(broker.produce("hurt", "after")).isEqualTo(KAFKA_STORAGE_ERROR);
        assertThat(broker.produce("well", "fine")).isEqualTo(NONE);
        Metadata.PartitionResponse shown = broker.topics().get(0).partitions().get(0);
        assertThat(shown.error()).isEqualTo(ErrorCode.LEADER_NOT_AVAILABLE);
        assertThat(shown.offlineReplicas()).containsExactly(0);

        broker.losePower();
        broker.start();
        assertThat(broker.readAll("hurt")).containsExactly("before");
    }

    @Test
    void aLogThatCouldNotBeMadeIsMadeOnceTheDiskAllows() {
        broker.disk
                .faults()
                .failWhen((operation, path) ->
                        operation == DiskOperation.CREATE && path.toString().endsWith(".log"));
        broker.create("orders", 1);
        assertThat(broker.produce("orders", "too soon")).isEqualTo(KAFKA_STORAGE_ERROR);

        broker.disk.faults().clear();
        broker.loop.advance(11_000);
        assertThat(broker.produce("orders", "in time")).isEqualTo(NONE);
    }

    @Test
    void aBrokerThatCannotTellWhetherItDeletedATopicStops() {
        broker.create("orders", 1);
        var renamed = new AtomicBoolean();
        broker.disk.faults().failWhen((operation, path) -> {
            if (operation == DiskOperation.RENAME && path.endsWith("topics.catalog.next")) {
                renamed.set(true);
            }
            return operation == DiskOperation.SYNC_DIRECTORY && renamed.get();
        });
        assertThatThrownBy(() -> broker.call(DeleteTopics.API, new DeleteTopics.Request(List.of("orders"), 1000)))
                .hasStackTraceContaining("cannot tell whether topics.catalog was saved");
    }

    @Test
    void withoutItsListOfTopicsTheBrokerStopsRatherThanGuess() throws IOException {
        broker.create("orders", 1);
        broker.produce("orders", "safe");
        broker.stop();

        broker.disk.flipByte(DATA.resolve("topics.catalog"), 8);
        assertCannotStart(broker::start, "checksum");
        broker.disk.delete(DATA.resolve("topics.catalog"));
        assertCannotStart(broker::start, "topics.catalog, which lists their topics, is missing");
        assertThat(broker.disk.exists(DATA.resolve("orders-0"))).isTrue();
    }

    @Test
    void aSecondBrokerCanShareNeitherTheDirectoryNorThePort() {
        assertCannotStart(() -> startAnother("/data"), "locked by another broker");
        assertCannotStart(() -> startAnother("/other"), "Cannot listen on 127.0.0.1:9092");

        broker.stop();
        assertThat(startAnother("/other").address().port()).isEqualTo(9092);
    }

    private void lifeOfTwoTopics(List<String> acknowledged) {
        broker.create("kept", 2);
        note(acknowledged, "kept", broker.produce("kept", "safe"));
        broker.create("drafts", 1);
        broker.produce("drafts", "old");
        var deletion = broker.call(DeleteTopics.API, new DeleteTopics.Request(List.of("drafts"), 1000));
        note(acknowledged, "deleted", deletion.topics().get(0).error());
        note(acknowledged, "remade", broker.create("drafts", 1));
        note(acknowledged, "new", broker.produce("drafts", "new"));
    }

    private static void note(List<String> acknowledged, String what, ErrorCode outcome) {
        assertThat(outcome).as(what).isEqualTo(NONE);
        acknowledged.add(what);
    }

    private boolean survives(Runnable work) {
        try {
            work.run();
        } catch (SimulatedCrash | CompletionException e) {
            assertThat(Failures.cause(e)).isInstanceOf(SimulatedCrash.class);
        }
        return !broker.disk.faults().hasCrashed();
    }

    private Server startAnother(String directory) {
        return broker.loop.await(Server.start(broker.environment(), new ServerSettings(Map.of("log.dirs", directory))));
    }

    private static void assertCannotStart(Runnable start, String reason) {
        assertThatThrownBy(start::run)
                .cause()
                .isInstanceOf(StartupException.class)
                .hasMessageContaining(reason);
    }
}
