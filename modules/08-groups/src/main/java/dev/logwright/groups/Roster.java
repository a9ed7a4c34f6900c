package dev.logwright.groups;

import dev.logwright.runtime.Clock;
import dev.logwright.wire.ErrorCode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Who is in a group at this moment, which during a rebalance is neither its last generation nor its next. */
final class Roster {
    private final Clock clock;
    private final Alarm alarm;
    private final List<WaitingRoom<?>> rooms = new ArrayList<>();
    private final Map<String, Member> members = new LinkedHashMap<>();
    private final Liveness liveness = new Liveness();

    /** Ids that have been handed out, and that nobody has joined with yet. */
    private final Set<String> invited = new TreeSet<>();

    /** Members that were in the log, and that this coordinator has not heard from. */
    private final Set<String> inherited = new TreeSet<>();

    private long sizeInBytes;

    /** Begins with the members of a stored generation. The alarm is rung whenever a session may have run out. */
    Roster(Clock clock, Alarm alarm, List<Member> stored) {
        this.clock = clock;
        this.alarm = alarm;
        stored.forEach(this::put);
        inherited.addAll(members.keySet());
        alarm.ringBy(nextDeadline());
    }

    /** Makes a place for members to wait, in which their sessions stand still. */
    <R> WaitingRoom<R> newWaitingRoom() {
        var room = new WaitingRoom<R>(liveness::pause, memberId -> {
            liveness.resume(memberId, clock.monotonicMillis());
            alarm.ringBy(clock.monotonicMillis());
        });
        rooms.add(room);
        return room;
    }

    /** Returns the members by id, in order of seniority. */
    Map<String, Member> byId() {
        return Collections.unmodifiableMap(members);
    }

    List<Member> members() {
        return List.copyOf(members.values());
    }

    Member get(String memberId) {
        return Objects.requireNonNull(members.get(memberId));
    }

    Optional<Member> withInstanceId(@Nullable String instanceId) {
        return members.values().stream()
                .filter(member -> instanceId != null && instanceId.equals(member.instanceId()))
                .findFirst();
    }

    /** Adds a member or updates it, and starts its session afresh. */
    void put(Member member) {
        dropInvitation(member.id());
        update(member);
        liveness.start(member.id(), member.sessionTimeoutMs(), clock.monotonicMillis());
    }

    /** Changes what is known of a member. That is no sign of life. */
    void update(Member member) {
        Member old = members.put(member.id(), member);
        sizeInBytes += member.sizeInBytes() - (old == null ? 0 : old.sizeInBytes());
    }

    /** Keeps a place, for one session timeout, for a newcomer that has been told its id and is to join with it. */
    void invite(Member newcomer) {
        invited.add(newcomer.id());
        sizeInBytes += Sizes.of(newcomer.id());
        liveness.start(newcomer.id(), newcomer.sessionTimeoutMs(), clock.monotonicMillis());
    }

    boolean isInvited(String memberId) {
        return invited.contains(memberId);
    }

    /**
     * Whether a claim to a static member's place may be that of its rightful successor. Another coordinator, an earlier
     * one or a deposed one, may have given it a member id that this one has never heard of.
     */
    boolean mayBeSuccessor(Claim claim) {
        return isOnlyInherited(claim.instanceId())
                || withInstanceId(claim.instanceId())
                        .filter(holder -> MemberIds.isNewer(claim.memberId(), holder.id()))
                        .isPresent();
    }

    /** Whether the holder of an instance id is known only from the log, and so may have been replaced since. */
    boolean isOnlyInherited(@Nullable String instanceId) {
        return withInstanceId(instanceId)
                .filter(holder -> inherited.contains(holder.id()))
                .isPresent();
    }

    void heardFrom(String memberId) {
        inherited.remove(memberId);
        liveness.heardFrom(memberId, clock.monotonicMillis());
    }

    /** Returns the ids whose sessions have run out, for the caller to remove. */
    List<String> expire() {
        return liveness.expire(clock.monotonicMillis());
    }

    long nextDeadline() {
        return liveness.nextDeadline();
    }

    /**
     * Removes a member or an invitation, and returns whether it was a member.
     *
     * @param answer for any request of its that is waiting
     */
    boolean remove(String memberId, ErrorCode answer) {
        rooms.forEach(room -> room.refuse(memberId, answer));
        inherited.remove(memberId);
        liveness.forget(memberId);
        dropInvitation(memberId);
        Member old = members.remove(memberId);
        sizeInBytes -= old == null ? 0 : old.sizeInBytes();
        return old != null;
    }

    /** Returns how many places are taken, by members and by invitations. */
    int places() {
        return members.size() + invited.size();
    }

    long sizeInBytes() {
        return sizeInBytes;
    }

    private void dropInvitation(String memberId) {
        if (invited.remove(memberId)) {
            sizeInBytes -= Sizes.of(memberId);
        }
    }
}
