package dev.logwright.clients;

import static org.assertj.core.api.Assertions.assertThat;

import dev.logwright.clients.internal.group.Committed;
import dev.logwright.pubsub.TopicPartition;
import dev.logwright.simulator.SimulatedCluster;
import dev.logwright.simulator.world.SimulatedBroker;
import dev.logwright.testkit.Seed;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.junit.jupiter.api.Test;

/** The consumer's core in a group, in simulated time, against production brokers. */
class SimulatedGroupTest {
    private static final String STICKY = "partition.assignment.strategy=cooperative-sticky ";
    private static final TopicPartition OFFSETS = new TopicPartition("__consumer_offsets", 0);

    private final List<String> written = new ArrayList<>();
    private SimulatedCluster cluster;
    private List<TopicPartition> orders;
    private int hosts;

    @Test
    void anEagerMemberGivesUpEverythingToShareWithANewcomer() {
        assertThat(storyOfSharing("")).containsExactly("ASSIGNED 4", "REVOKED 4", "ASSIGNED 2");
    }

    @Test
    void aCooperativeMemberGivesUpOnlyWhatMovesAndNeedsTwoRebalances() {
        assertThat(storyOfSharing(STICKY)).containsExactly("ASSIGNED 4", "REVOKED 2", "ASSIGNED 0", "ASSIGNED 0");
    }

    @Test
    void recordsThatAreBeingProcessedAreNotCommittedUntilTheNextPoll() {
        start(Seed.value());
        write(orders.get(0), 5);
        SimulatedMember slow = member("");
        slow.workMillis = 20_000;

        cluster.await("three records", () -> slow.read.size() == 3);
        cluster.advance(19_000);
        assertThat(committed(slow)).isZero();

        cluster.advance(2000);
        assertThat(slow.read).hasSize(5);
        assertThat(committed(slow)).isEqualTo(3);
        assertThat(slow.story()).as("heartbeats kept it in the group").containsExactly("ASSIGNED 4");
    }

    @Test
    void aStaticMemberComesBackToItsPartitionsWithoutARebalance() {
        start(Seed.value());
        SimulatedMember stays = member("group.instance.id=a");
        awaitShares(4, stays);
        SimulatedMember goes = member("group.instance.id=b");
        awaitShares(2, stays, goes);
        var before = goes.core.assignment();
        List<String> story = stays.story();

        cluster.await(goes.close());
        cluster.advance(3000);
        SimulatedMember back = member("group.instance.id=b");
        awaitShares(2, back);
        cluster.advance(10_000);

        assertThat(back.core.assignment()).isEqualTo(before);
        assertThat(stays.story()).isEqualTo(story);
    }

    @Test
    void aPausedMemberLosesItsPartitionsAndCannotSetTheOffsetsBack() {
        start(Seed.value());
        SimulatedMember zombie = member("");
        awaitShares(4, zombie);
        cluster.advance(2000);
        zombie.process.pause();
        SimulatedMember heir = member("");
        write(orders.get(0), 5);
        cluster.await("the heir to read", () -> heir.read.size() == 5);
        cluster.advance(2000);

        zombie.process.resume();
        var commit = zombie.core.group().commit(Map.of(orders.get(0), new Committed(0, -1, "")));
        awaitShares(2, zombie, heir);

        assertThat(commit).isCompletedExceptionally();
        assertThat(zombie.story()).containsExactly("ASSIGNED 4", "LOST 4", "ASSIGNED 2");
        assertThat(committed(heir)).isEqualTo(5);
    }

    @Test
    void aMemberFindsTheSuccessorOfAPausedCoordinatorBeforeItsSessionEnds() {
        start(Seed.value());
        SimulatedMember member = member("");
        awaitShares(4, member);

        cluster.leader(OFFSETS).pause();
        cluster.await(member.core.group().commit(Map.of(orders.get(0), new Committed(0, -1, ""))));
        cluster.advance(20_000);

        assertThat(member.story()).containsExactly("ASSIGNED 4");
    }

    @Test
    void aJoinDoesNotWaitForACoordinatorThatIsPausedInTheMiddleOfIt() {
        start(Seed.value());
        SimulatedMember slow = member("");
        awaitShares(4, slow);
        slow.workMillis = 4000;
        cluster.advance(1100);
        SimulatedMember joining = member("");
        cluster.advance(500);

        cluster.leader(OFFSETS).pause();

        awaitShares(2, slow, joining);
        assertThat(joining.failures).isEmpty();
    }

    @Test
    void aCooperativeMemberReadsAndCommitsThroughALongRebalance() {
        start(Seed.value());
        SimulatedMember busy = member(STICKY);
        SimulatedMember slow = member(STICKY);
        awaitShares(2, busy, slow);
        slow.workMillis = 40_000;
        cluster.advance(1100);
        member(STICKY);
        cluster.advance(2000);

        write(busy.core.assignment().first(), 2);
        cluster.advance(1000);
        var commit = busy.core.commit();
        cluster.advance(1000);
        assertThat(busy.read).hasSize(2);
        assertThat(commit).as("it waits for the next generation").isNotDone();

        cluster.await(commit);
    }

    @Test
    void aSubscriptionWaitsForItsTopicToBeMade() {
        cluster = SimulatedCluster.start(Seed.value(), 3, Map.of("offsets.topic.num.partitions", "1"));
        SimulatedMember member = member("");
        cluster.await("an empty assignment", () -> member.story().contains("ASSIGNED 0"));

        orders = cluster.createTopic("orders", 4, 3, Map.of());

        awaitShares(4, member);
        assertThat(member.failures).isEmpty();
    }

    @Test
    void aGroupThatCannotBeReachedIsReportedAndThenJoined() {
        start(Seed.value());
        cluster.world().brokers().forEach(SimulatedBroker::kill);
        SimulatedMember member = member("default.api.timeout.ms=5000");
        cluster.await("a failure", () -> !member.failures.isEmpty());
        assertThat(member.failures.get(0))
                .startsWith("Could not join the group 'shipping' within 5000 ms: no broker could be reached at");

        cluster.heal();
        awaitShares(4, member);
    }

    @Property(tries = 8, shrinking = ShrinkingMode.OFF)
    void whileMembersComeAndGoInGoodOrderEveryRecordIsReadExactlyOnce(@ForAll long seed, @ForAll boolean cooperative) {
        start(seed);
        var random = new SplittableRandom(seed);
        var all = new ArrayList<SimulatedMember>();
        var running = new ArrayList<SimulatedMember>();
        for (int step = 0; step < 15; step++) {
            if (running.size() < 2 || (running.size() < 5 && random.nextBoolean())) {
                running.add(member(cooperative ? STICKY : ""));
                all.add(running.get(running.size() - 1));
                all.get(all.size() - 1).workMillis = random.nextInt(300);
            } else {
                var unused = running.remove(random.nextInt(running.size())).close();
            }
            orders.forEach(partition -> write(partition, random.nextInt(4)));
            cluster.advance(random.nextInt(1500));
        }

        cluster.await("every record", () -> readBy(all).containsAll(written));
        cluster.advance(5000);
        assertThat(readBy(all)).containsExactlyInAnyOrderElementsOf(written);
        assertThat(running.stream().flatMap(member -> member.core.assignment().stream()))
                .containsExactlyInAnyOrderElementsOf(orders);
    }

    private List<String> storyOfSharing(String settings) {
        start(Seed.value());
        SimulatedMember first = member(settings);
        awaitShares(4, first);
        awaitShares(2, first, member(settings));
        cluster.advance(5000);
        return first.story();
    }

    private void start(long seed) {
        cluster = SimulatedCluster.start(
                seed, 3, Map.of("offsets.topic.num.partitions", "1", "group.initial.rebalance.delay.ms", "0"));
        orders = cluster.createTopic("orders", 4, 3, Map.of());
        written.clear();
    }

    private SimulatedMember member(String settings) {
        return new SimulatedMember(cluster, "member" + hosts++, settings);
    }

    private void write(TopicPartition partition, int count) {
        for (int i = 0; i < count; i++) {
            written.add("order " + written.size());
            cluster.write(partition, written.get(written.size() - 1));
        }
    }

    private void awaitShares(int share, SimulatedMember... members) {
        cluster.await(share + " partitions each", () -> Stream.of(members).allMatch(each -> each.share() == share));
    }

    private long committed(SimulatedMember member) {
        Committed committed = cluster.await(member.core.committed(orders)).get(orders.get(0));
        return committed == null ? 0 : committed.offset();
    }

    private static List<String> readBy(List<SimulatedMember> members) {
        return members.stream().flatMap(member -> member.read.stream()).toList();
    }
}
