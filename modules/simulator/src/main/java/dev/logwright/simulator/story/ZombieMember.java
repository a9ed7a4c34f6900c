package dev.logwright.simulator.story;

import static dev.logwright.simulator.trace.Invariant.GROUPS_KEEP_THEIR_PLACE;

import dev.logwright.simulator.GroupCalls;
import dev.logwright.simulator.SimulatedMember;
import dev.logwright.simulator.trace.Event.Kind;
import dev.logwright.wire.ErrorCode;
import java.util.List;

/** A rebalance fences a consumer, but not the producer that commits its offsets for it: see KIP-447. */
final class ZombieMember extends Story {
    private static final String GROUP = "billing";

    /** The members leave their commits to the clerk. */
    private static final String MEMBER =
            "group.id=" + GROUP + " enable.auto.commit=true auto.commit.interval.ms=600000";

    ZombieMember() {
        super(
                "zombie-member",
                "A transaction's offsets are checked against the generation, and withheld from others until it ends.",
                GROUPS_KEEP_THEIR_PLACE);
    }

    @Override
    void tell(Stage stage) {
        var group = new GroupCalls(stage.cluster, GROUP);
        var clerk = new Clerk(stage);
        stage.write("first order");
        stage.write("second order");
        SimulatedMember zombie = join(stage, "member1");
        String memberId = group.describe().members().get(0).memberId();

        stage.say("Member 1 bills the first order. Its clerk has sent the offset, but not committed, when it freezes.");
        clerk.sendOffset(GROUP, zombie.generation(), memberId, 1);
        zombie.pause();

        stage.say(
                "Member 2 is given the partition. If it started from the old offset, it would bill that order again.");
        SimulatedMember successor = join(stage, "member2");
        askWhereToStart(stage, group);

        stage.say(
                "The clerk wakes and commits, as it may. It goes on to the second order, which is no longer its own.");
        clerk.commit();
        clerk.sendOffset(GROUP, zombie.generation(), memberId, 2);
        clerk.abort();
        stage.waitAMoment();
        askWhereToStart(stage, group);
        successor.kill();
    }

    private static SimulatedMember join(Stage stage, String host) {
        var member = new SimulatedMember(stage.cluster, host, List.of(stage.orders.topic()), MEMBER);
        stage.cluster.await(
                host + " to be given " + stage.orders, () -> member.owned().contains(stage.orders));
        return member;
    }

    private static void askWhereToStart(Stage stage, GroupCalls group) {
        String answer = stage.cluster
                .await(group.fetchStable(group.coordinator(), stage.orders))
                .map(got -> got.error() == ErrorCode.NONE
                        ? "offset " + got.offset()
                        : got.error().name())
                .orElse("no answer");
        stage.cluster.trace().add(Kind.CLIENT, "member2", "asks where to start, and gets " + answer);
    }
}
