package dev.logwright.groups;

import static dev.logwright.groups.Members.bytes;
import static dev.logwright.groups.Members.dynamic;
import static dev.logwright.groups.Members.member;
import static dev.logwright.groups.Members.named;
import static dev.logwright.groups.Members.text;
import static org.assertj.core.api.Assertions.assertThat;

import dev.logwright.wire.ErrorCode;
import dev.logwright.wire.message.JoinGroup;
import dev.logwright.wire.message.SyncGroup.Assignment;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;

class RebalanceTest {
    private static final List<String> RANGE = List.of("range");
    private static final List<Member> QUICK_AND_SLOW =
            List.of(member("quick", null, 2_000, RANGE), member("slow", null, 9_000, RANGE));

    @Test
    void joiningEndsAsSoonAsEveryMemberHasJoined() {
        assertThat(Rebalance.joinEndsAt(QUICK_AND_SLOW, Set.of("quick", "slow"), 100, 100))
                .as("nobody is missing, and there is no delay")
                .isEqualTo(100);
    }

    @Test
    void aMissingMemberIsAwaitedForTheLongestRebalanceTimeout() {
        assertThat(Rebalance.joinEndsAt(QUICK_AND_SLOW, Set.of("quick"), 100, 100))
                .as("slow allows 9000 ms from 100")
                .isEqualTo(9_100);
        assertThat(Rebalance.joinEndsAt(QUICK_AND_SLOW, Set.of("slow"), 100, 3_100))
                .as("the longest timeout counts, whoever is missing")
                .isEqualTo(9_100);
        assertThat(Rebalance.joinEndsAt(List.of(member("patient", null, Integer.MAX_VALUE, RANGE)), Set.of(), 100, 100))
                .as("a timeout may be the largest int")
                .isEqualTo(100L + Integer.MAX_VALUE);
    }

    @Test
    void aDelayPutsTheEndOffButNotBeyondTheLimit() {
        assertThat(Rebalance.joinEndsAt(QUICK_AND_SLOW, Set.of("quick", "slow"), 100, 3_100))
                .as("all have joined, but not before 3100")
                .isEqualTo(3_100);
        assertThat(Rebalance.joinEndsAt(QUICK_AND_SLOW, Set.of("quick", "slow"), 100, 20_000))
                .as("the limit is 9100")
                .isEqualTo(9_100);
    }

    @Test
    void theProtocolIsOneThatEveryMemberKnows() {
        assertThat(Rebalance.chooseProtocol(List.of(
                        dynamic("a", "sticky", "range"), dynamic("b", "sticky", "range"), dynamic("c", "range"))))
                .as("two prefer sticky, but c does not know it")
                .isEqualTo(Optional.of("range"));
        assertThat(Rebalance.chooseProtocol(List.of(dynamic("a", "sticky"), dynamic("b", "range"))))
                .as("they have none in common")
                .isEqualTo(Optional.empty());
    }

    @Test
    void theMostVotesWinAndTheSeniorMemberBreaksATie() {
        assertThat(Rebalance.chooseProtocol(List.of(
                        dynamic("a", "range", "sticky"),
                        dynamic("b", "own", "sticky", "range"),
                        dynamic("c", "sticky", "range"))))
                .as("b votes for its favorite among the common ones, so sticky has two votes")
                .isEqualTo(Optional.of("sticky"));
        assertThat(Rebalance.chooseProtocol(List.of(dynamic("z", "sticky", "range"), dynamic("a", "range", "sticky"))))
                .as("one vote each, and z is senior")
                .isEqualTo(Optional.of("sticky"));
    }

    @Test
    void theSeniorMemberLeadsTheFirstGeneration() {
        List<Member> members = List.of(dynamic("z"), dynamic("a"));
        assertThat(Rebalance.next(Generation.NONE, members, new TreeSet<>(List.of("a", "z")), 777))
                .isEqualTo(new Generation(1, "consumer", "range", "z", 777, members));
    }

    @Test
    void aLeaderThatJoinsAgainStaysTheLeader() {
        Generation next = Rebalance.next(ledBy("b"), List.of(dynamic("a"), dynamic("b")), Set.of("a", "b"), 0);
        assertThat(next.leader()).as("b led generation 4").isEqualTo("b");
        assertThat(next.id()).as("the generation after 4").isEqualTo(5);
    }

    @Test
    void aDynamicMemberThatDidNotJoinIsLeftOutAndHasNoVote() {
        Generation next = Rebalance.next(
                ledBy("a"), List.of(dynamic("a", "range"), dynamic("b", "sticky", "range")), Set.of("b"), 0);
        assertThat(ids(next)).as("only b joined").isEqualTo(List.of("b"));
        assertThat(next.protocolName()).as("a, which knew only range, is gone").isEqualTo("sticky");
    }

    @Test
    void aStaticMemberThatDidNotJoinStaysButCannotLead() {
        Generation next = Rebalance.next(ledBy("a"), List.of(named("a", "host-1"), dynamic("b")), Set.of("b"), 0);
        assertThat(ids(next)).as("a is static").isEqualTo(List.of("a", "b"));
        assertThat(next.leader()).as("a is not there to assign").isEqualTo("b");
    }

    @Test
    void aNewGenerationHasNoAssignments() {
        Generation next =
                Rebalance.next(ledBy("a"), List.of(dynamic("a").withAssignment(bytes("orders-0"))), Set.of("a"), 0);
        assertThat(shares(next)).as("what a had in the last generation is over").isEqualTo(List.of(""));
    }

    @Test
    void onlyTheLeaderIsToldOfTheMembers() {
        var both = List.of("range", "sticky");
        var generation = new Generation(
                5, "consumer", "sticky", "b", 0, List.of(member("z", "host-1", 1, both), member("b", null, 1, both)));
        assertThat(Rebalance.answer(generation, "z"))
                .as("a follower's answer")
                .isEqualTo(new JoinGroup.Response(0, ErrorCode.NONE, 5, "sticky", "b", "z", List.of()));

        JoinGroup.Response toLeader = Rebalance.answer(generation, dynamic("b").id());
        assertThat(toLeader.members().stream()
                        .map(each -> each.memberId() + " " + each.groupInstanceId() + " " + text(each.metadata()))
                        .toList())
                .as("the leader gets each member's id, instance id and metadata for sticky")
                .isEqualTo(List.of("z host-1 z/sticky", "b null b/sticky"));
        assertThat(toLeader)
                .as("the rest of the leader's answer")
                .isEqualTo(new JoinGroup.Response(0, ErrorCode.NONE, 5, "sticky", "b", "b", toLeader.members()));
    }

    @Test
    void assignmentsAreMatchedToMembersById() {
        Generation generation = ledBy("a")
                .withMembers(List.of(dynamic("a"), dynamic("b"), dynamic("c").withAssignment(bytes("old"))));
        Generation assigned = Rebalance.assign(
                generation,
                List.of(
                        new Assignment("b", bytes("first")),
                        new Assignment("stranger", bytes("x")),
                        new Assignment("a", bytes("for a")),
                        new Assignment("b", bytes("for b"))));
        assertThat(ids(assigned)).as("the members stay as they were").isEqualTo(List.of("a", "b", "c"));
        assertThat(shares(assigned)).as("b was named twice, and c not at all").isEqualTo(List.of("for a", "for b", ""));
        assertThat(assigned.withMembers(generation.members()))
                .as("nothing else changes")
                .isEqualTo(generation);
    }

    @Property(tries = 300)
    void everyRebalanceEndsWithOneLeaderThatCanAssignToAllWhoStay(@ForAll("groups") List<Candidate> group) {
        List<Member> members = IntStream.range(0, group.size())
                .mapToObj(i -> member(
                        "m" + (9 - i),
                        group.get(i).isStatic() ? "host-" + i : null,
                        1,
                        group.get(i).protocols()))
                .toList();
        var joined = new TreeSet<String>();
        IntStream.range(0, group.size())
                .filter(i -> group.get(i).joins())
                .forEach(i -> joined.add(members.get(i).id()));
        List<Member> staying = members.stream()
                .filter(each -> each.isStatic() || joined.contains(each.id()))
                .toList();

        Generation next = Rebalance.next(ledBy("m8"), members, joined, 0);

        assertThat(ids(next))
                .as("those that joined and the static ones stay (ids count down from m9)")
                .isEqualTo(staying.stream().map(Member::id).toList());
        assertThat(next.leader())
                .as("m8 leads again if it joined, or else the senior member that did")
                .isEqualTo(joined.contains("m8") ? "m8" : joined.last());
        assertThat(next.protocolName())
                .as("the protocol that those who stay vote for")
                .isEqualTo(winner(staying));
        assertThat(joined.stream()
                        .filter(id -> !Rebalance.answer(next, id).members().isEmpty())
                        .toList())
                .as("those who are told of the members")
                .isEqualTo(List.of(next.leader()));
    }

    record Candidate(boolean joins, boolean isStatic, List<String> protocols) {}

    @Provide
    Arbitrary<List<Candidate>> groups() {
        Arbitrary<List<String>> protocols = Combinators.combine(
                        Arbitraries.shuffle("range", "sticky", "robin", "own"), Arbitraries.of("own", "robin", "none"))
                .as((order, unknown) ->
                        order.stream().filter(name -> !name.equals(unknown)).toList());
        return Combinators.combine(Arbitraries.of(true, false), Arbitraries.of(false, true), protocols)
                .as(Candidate::new)
                .list()
                .ofMinSize(1)
                .ofMaxSize(6)
                .filter(group -> group.stream().anyMatch(Candidate::joins));
    }

    private static String winner(List<Member> members) {
        Predicate<String> common =
                name -> members.stream().allMatch(each -> each.protocolNames().contains(name));
        List<String> votes = members.stream()
                .map(each ->
                        each.protocolNames().stream().filter(common).findFirst().orElseThrow())
                .toList();
        int most = votes.stream()
                .mapToInt(vote -> Collections.frequency(votes, vote))
                .max()
                .orElseThrow();
        return members.get(0).protocolNames().stream()
                .filter(name -> Collections.frequency(votes, name) == most)
                .findFirst()
                .orElseThrow();
    }

    private static Generation ledBy(String leader) {
        return new Generation(4, "consumer", "range", leader, 1, List.of(dynamic(leader)));
    }

    private static List<String> ids(Generation generation) {
        return generation.members().stream().map(Member::id).toList();
    }

    private static List<String> shares(Generation generation) {
        return generation.members().stream()
                .map(each -> text(each.assignment()))
                .toList();
    }
}
