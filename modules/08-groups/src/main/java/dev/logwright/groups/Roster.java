package dev.logwright.groups;

import dev.logwright.runtime.Clock;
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
    private final Map<String, Member> members = new LinkedHashMap<>();
    private final Liveness liveness = new Liveness();

    /** Ids that have been handed out, and that nobody has joined with yet. */
    private final Set<String> invited = new TreeSet<>();

    private long sizeInBytes;

    Roster(Clock clock) {
        this.clock = clock;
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

    /** Keeps a place for one session timeout. */
    void invite(Member newcomer) {
        invited.add(newcomer.id());
        sizeInBytes += Sizes.of(newcomer.id());
        liveness.start(newcomer.id(), newcomer.sessionTimeoutMs(), clock.monotonicMillis());
    }

    boolean isInvited(String memberId) {
        return invited.contains(memberId);
    }

    /** Removes a member or an invitation, and returns whether it was a member. */
    boolean remove(String memberId) {
        liveness.forget(memberId);
        dropInvitation(memberId);
        Member old = members.remove(memberId);
        sizeInBytes -= old == null ? 0 : old.sizeInBytes();
        return old != null;
    }

    Liveness liveness() {
        return liveness;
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
