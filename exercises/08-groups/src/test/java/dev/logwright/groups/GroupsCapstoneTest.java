package dev.logwright.groups;

import static org.assertj.core.api.Assertions.assertThat;

import dev.logwright.clients.internal.group.Handover;
import dev.logwright.pubsub.TopicPartition;
import dev.logwright.simulator.GroupCalls;
import dev.logwright.simulator.SimulatedCluster;
import dev.logwright.simulator.SimulatedMember;
import dev.logwright.testkit.Seed;
import dev.logwright.wire.ErrorCode;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/**
 * The coordinator and the assignors at work together: three simulated brokers, and consumers that come, crash and
 * freeze. After every step the simulator checks that no partition has two owners and that no commit is lost.
 */
class GroupsCapstoneTest {
    private static final String GROUP = "billing";

    private SimulatedCluster cluster;
    private List<TopicPartition> orders;
    private GroupCalls group;

    @BeforeEach
    void startThreeBrokers() {
        cluster = SimulatedCluster.start(Seed.value(), 3, Map.of());
        orders = cluster.createTopic("orders", 6, 3, Map.of());
        group = new GroupCalls(cluster, GROUP);
    }

    @Test
    void theRangeAssignorGivesEachMemberARunOfPartitions() {
        List<SimulatedMember> members = settled(member("ann", "range"), member("bob", "range"));
        assertThat(numbers(members)).as("the partitions of ann and bob").isEqualTo("[[0, 1, 2], [3, 4, 5]]");
    }

    @Test
    void theRoundRobinAssignorDealsThemOut() {
        List<SimulatedMember> members = settled(member("ann", "roundrobin"), member("bob", "roundrobin"));
        assertThat(numbers(members)).as("the partitions of ann and bob").isEqualTo("[[0, 2, 4], [1, 3, 5]]");
    }

    @Test
    void cooperativeMembersGiveUpOnlyWhatANewcomerNeeds() {
        SimulatedMember ann = settled(member("ann", "cooperative-sticky")).get(0);
        SimulatedMember bob = member("bob", "cooperative-sticky");
        settled(ann, bob);
        assertThat(ann.handovers().stream()
                        .filter(handover -> handover.kind() != Handover.Kind.ASSIGNED)
                        .flatMap(handover -> handover.partitions().stream()))
                .as("the partitions that ann ever stopped reading")
                .hasSize(3)
                .containsExactlyInAnyOrderElementsOf(bob.owned());
    }

    @Test
    void aGroupUsesTheAssignorThatAllItsMembersKnow() {
        settled(member("ann", "range,roundrobin"), member("bob", "roundrobin"));
        assertThat(group.describe().protocolName()).as("the group's assignor").isEqualTo("roundrobin");
    }

    @Test
    void whenAMemberCrashesTheOtherCarriesOnFromItsCommits() {
        SimulatedMember ann = member("ann", "range");
        SimulatedMember bob = member("bob", "range");
        settled(ann, bob);
        writeToEachAndAwaitCommits(1);

        bob.kill();
        writeToEachAndAwaitCommits(2);

        assertThat(ann.reads())
                .as("ann read her three first records, and all six second ones")
                .hasSize(9)
                .doesNotContainAnyElementsOf(bob.reads());
    }

    @Test
    void aMemberThatWasFrozenCannotUndoItsSuccessorsWork() {
        SimulatedMember ann = settled(member("ann", "range")).get(0);
        String annsId = group.describe().members().get(0).memberId();
        ann.pause();
        SimulatedMember bob = settled(member("bob", "range")).get(0);
        writeToEachAndAwaitCommits(1);

        assertThat(cluster.await(group.commit(group.coordinator(), ann.generation(), annsId, orders.get(0), 0)))
                .as("the answer to a commit from ann, who was dropped")
                .contains(ErrorCode.UNKNOWN_MEMBER_ID);
        assertThat(group.committed(orders.get(0)))
                .as("the offset that bob committed")
                .isEqualTo(1);
        ann.resume();
        settled(ann, bob);
    }

    @Test
    void aGroupAndItsOffsetsOutliveTheCoordinator() {
        List<SimulatedMember> members = settled(member("ann", "range"), member("bob", "range"));
        int generation = members.get(0).generation();
        writeToEachAndAwaitCommits(1);
        writeToEachAndAwaitCommits(2);

        group.coordinator().kill();

        assertThat(orders)
                .map(group::committed)
                .as("the offsets, according to the next coordinator")
                .containsOnly(2L);
        writeToEachAndAwaitCommits(3);
        cluster.advance(10_000);
        assertThat(members)
                .map(SimulatedMember::generation)
                .as("the generation: there was no rebalance")
                .containsOnly(generation);
        cluster.healAndVerify();
    }

    private SimulatedMember member(String name, String assignors) {
        return new SimulatedMember(
                cluster,
                name,
                List.of("orders"),
                "group.id=" + GROUP + " client.id=" + name + " session.timeout.ms=6000 partition.assignment.strategy="
                        + assignors);
    }

    private List<SimulatedMember> settled(SimulatedMember... members) {
        cluster.await("the members to share the partitions", () -> SimulatedMember.share(List.of(members), orders));
        return List.of(members);
    }

    private void writeToEachAndAwaitCommits(long count) {
        orders.forEach(partition -> cluster.write(partition, partition + " number " + count));
        orders.forEach(partition -> group.awaitCommitted(partition, count));
    }

    private static String numbers(List<SimulatedMember> members) {
        return members.stream()
                .map(member ->
                        member.owned().stream().map(TopicPartition::partition).toList())
                .toList()
                .toString();
    }
}
