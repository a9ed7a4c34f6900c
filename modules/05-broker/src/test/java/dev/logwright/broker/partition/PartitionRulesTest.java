package dev.logwright.broker.partition;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.logwright.broker.Refusal;
import dev.logwright.broker.catalog.CatalogRules;
import dev.logwright.broker.catalog.Change;
import dev.logwright.broker.catalog.StandaloneCatalog;
import dev.logwright.pubsub.TopicPartition;
import dev.logwright.runtime.Environment;
import dev.logwright.runtime.simulated.SimulatedDisk;
import dev.logwright.runtime.simulated.SimulatedLoop;
import dev.logwright.runtime.simulated.SimulatedNetwork;
import dev.logwright.storage.CleanerPolicy;
import dev.logwright.storage.DataDirectory;
import dev.logwright.storage.record.BatchBuilder;
import dev.logwright.storage.record.Compression;
import dev.logwright.storage.record.RecordBatch;
import dev.logwright.testkit.Seed;
import dev.logwright.wire.ErrorCode;
import dev.logwright.wire.message.Fetch;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A partition under rules that a single broker never gives it: a slow gate, and a high watermark that lags. */
class PartitionRulesTest {
    private static final TopicPartition ORDERS = new TopicPartition("orders", 0);

    private final SimulatedLoop loop = new SimulatedLoop(Seed.value());
    private final Deque<CompletableFuture<OptionalLong>> verdicts = new ArrayDeque<>();
    private final List<String> derived = new ArrayList<>();
    private long replicated;
    private StandaloneCatalog catalog;
    private Partitions partitions;
    private Partition partition;

    @BeforeEach
    void start() throws IOException {
        long seed = Seed.value();
        var environment = new Environment(
                loop, loop, new SplittableRandom(seed), new SimulatedDisk(seed), new SimulatedNetwork(loop, seed));
        var directory = DataDirectory.open(environment, Path.of("/data"), 1);
        catalog = new StandaloneCatalog(environment, directory, 1, new CatalogRules(10, Map.of()));
        partitions = new Partitions(loop, 1, directory, catalog, Map.of(), (id, topicId, log, waits) -> rules());
        loop.await(catalog.start(partitions));
        loop.await(catalog.submit(new Change.Create("orders", 1, 1, List.of(), List.of()), false));
        partition = partitions.leading(ORDERS, 0);
    }

    @Test
    void acksAllAndConsumersBothWaitForTheHighWatermark() {
        var one = append(false);
        var all = append(true);
        loop.advance(500);
        assertThat(one).isCompletedWithValue(0L);
        assertThat(all).isNotDone();
        assertThat(partition.bytesAvailable(0, false, 1)).isZero();

        replicated = 2;
        partitions.waits().changed(ORDERS);
        assertThat(loop.await(all)).isEqualTo(1);
        assertThat(partition.bytesAvailable(0, false, 1)).isPositive();
    }

    @Test
    void theWaitEndsWithAnErrorWhenTimeOrLeadershipRunsOut() {
        assertRefused(append(true), ErrorCode.REQUEST_TIMED_OUT);

        var waiting = append(true);
        loop.await(catalog.submit(new Change.Delete("orders"), false));
        assertRefused(waiting, ErrorCode.NOT_LEADER_OR_FOLLOWER);
    }

    @Test
    void aSlowGateKeepsTheOrderAndOnlyWhatItAcceptsIsWritten() {
        var slow = new CompletableFuture<OptionalLong>();
        verdicts.add(slow);
        verdicts.add(CompletableFuture.failedFuture(new Refusal(ErrorCode.NOT_ENOUGH_REPLICAS, "too few")));
        verdicts.add(completedFuture(OptionalLong.of(0)));
        var first = append(false);
        var refused = append(false);
        var duplicate = append(false);
        var last = append(false);
        loop.advance(500);
        assertThat(last).isNotDone();

        slow.complete(OptionalLong.empty());
        assertRefused(refused, ErrorCode.NOT_ENOUGH_REPLICAS);
        assertThat(List.of(loop.await(first), loop.await(duplicate), loop.await(last)))
                .containsExactly(0L, 0L, 1L);
        assertThat(derived).containsExactly("rebuilt", "batch 0", "batch 1");
    }

    private CompletableFuture<Long> append(boolean acksAll) {
        var batch = new BatchBuilder(Compression.NONE).append(loop.wallMillis(), null, new byte[1]);
        return partition.append(new AppendGate.Offer(batch.build(), acksAll, null), 1000);
    }

    private void assertRefused(CompletableFuture<Long> outcome, ErrorCode error) {
        assertThatThrownBy(() -> loop.await(outcome))
                .cause()
                .isInstanceOfSatisfying(
                        Refusal.class, refusal -> assertThat(refusal.error()).isEqualTo(error));
    }

    private PartitionRules rules() {
        var lagging = new Replication() {
            @Override
            public long highWatermark() {
                return replicated;
            }

            @Override
            public void leaderHas(long endOffset) {}
        };
        var state = new ProducerMemory() {
            @Override
            public CompletableFuture<OptionalLong> admit(Offer offer) {
                return verdicts.isEmpty() ? completedFuture(OptionalLong.empty()) : verdicts.remove();
            }

            @Override
            public String asOf(long offset) {
                return "";
            }

            @Override
            public void adopt(String description) {}

            @Override
            public void truncatedTo(long offset) {}

            @Override
            public CleanerPolicy restrict(CleanerPolicy policy) {
                return policy;
            }

            @Override
            public long lastStableOffset(long highWatermark) {
                return highWatermark;
            }

            @Override
            public long readLimit(long from, long lastStableOffset) {
                return lastStableOffset;
            }

            @Override
            public List<Fetch.AbortedTransaction> aborted(long from, long to) {
                return List.of();
            }

            @Override
            public void end() {}

            @Override
            public CompletableFuture<Void> rebuild() {
                derived.add("rebuilt");
                return completedFuture(null);
            }

            @Override
            public void appended(RecordBatch batch) {
                derived.add("batch " + batch.baseOffset());
            }
        };
        return new PartitionRules(lagging, state, state, List.of(state), lagging::highWatermark);
    }
}
