package dev.logwright.groups;

import dev.logwright.wire.ErrorCode;
import dev.logwright.wire.message.JoinGroup;
import dev.logwright.wire.message.SyncGroup;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/**
 * How a group gets from one generation to the next. First every member <em>joins</em>, and none is answered until all
 * have: that is how the coordinator knows that each has stopped reading what it may lose. Then they <em>sync</em>: the
 * leader hands in an assignment, and each member collects its share.
 *
 * <p>Lists of members are in order of seniority, and never empty.
 */
final class Rebalance {
    private Rebalance() {}

    /**
     * Returns when joining ends, unless something changes. The slowest member sets the limit: the longest rebalance
     * timeout, counted from {@code began}. Once all have joined it ends at {@code notBefore}, if that is sooner.
     *
     * @param joined the ids of the members whose JoinGroup is waiting
     */
    static long joinEndsAt(List<Member> members, Set<String> joined, long began, long notBefore) {
        long limit = began
                + members.stream().mapToLong(Member::rebalanceTimeoutMs).max().orElseThrow();
        boolean allJoined = members.stream().allMatch(member -> joined.contains(member.id()));
        return allJoined ? Math.min(notBefore, limit) : limit;
    }

    /**
     * Chooses among the protocols that every member knows, if there are any. Each member votes for the one of those that
     * it prefers. Of protocols with equally many votes, the senior member's preference wins.
     */
    static Optional<String> chooseProtocol(List<Member> members) {
        var common = new ArrayList<>(members.get(0).protocolNames());
        members.forEach(member -> common.retainAll(member.protocolNames()));
        List<String> votes = members.stream()
                .flatMap(member ->
                        member.protocolNames().stream().filter(common::contains).limit(1))
                .toList();
        return common.stream()
                .reduce((best, other) ->
                        Collections.frequency(votes, other) > Collections.frequency(votes, best) ? other : best);
    }

    /**
     * Forms the generation after {@code previous}. Its members are those that joined, and the static ones even if they
     * did not, in their order and with no assignments. They alone choose its protocol. The previous leader leads again
     * if it joined; otherwise the senior member that joined does.
     *
     * @param members all of one protocol type, and with a protocol in common
     * @param joined the ids of at least one of them
     */
    static Generation next(Generation previous, List<Member> members, Set<String> joined, long wallMillis) {
        List<Member> staying = members.stream()
                .filter(member -> joined.contains(member.id()) || member.isStatic())
                .map(member -> member.withAssignment(Member.NOTHING))
                .toList();
        String leader = joined.contains(previous.leader())
                ? previous.leader()
                : staying.stream()
                        .map(Member::id)
                        .filter(joined::contains)
                        .findFirst()
                        .orElseThrow();
        String protocol = chooseProtocol(staying).orElseThrow();
        return new Generation(previous.id() + 1, staying.get(0).protocolType(), protocol, leader, wallMillis, staying);
    }

    /**
     * Answers one member's JoinGroup, with no error and no throttling. The leader gets every member, in order, with its
     * metadata for the chosen protocol. The others get none.
     */
    static JoinGroup.Response answer(Generation generation, String memberId) {
        List<Member> shown = memberId.equals(generation.leader()) ? generation.members() : List.of();
        List<JoinGroup.Member> listed = shown.stream()
                .map(member -> new JoinGroup.Member(
                        member.id(), member.instanceId(), member.metadata(generation.protocolName())))
                .toList();
        return new JoinGroup.Response(
                0, ErrorCode.NONE, generation.id(), generation.protocolName(), generation.leader(), memberId, listed);
    }

    /**
     * Returns the generation with the leader's assignments in it. A member that the leader left out gets {@link
     * Member#NOTHING}, one named twice gets the last, and an assignment for a stranger is dropped.
     */
    static Generation assign(Generation generation, List<SyncGroup.Assignment> assignments) {
        var shares = new TreeMap<String, ByteBuffer>();
        assignments.forEach(given -> shares.put(given.memberId(), given.assignment()));
        return generation.withMembers(generation.members().stream()
                .map(member -> member.withAssignment(shares.getOrDefault(member.id(), Member.NOTHING)))
                .toList());
    }
}
