package dev.logwright.simulator.story;

import static dev.logwright.simulator.trace.Invariant.GROUPS_KEEP_THEIR_PLACE;
import static dev.logwright.simulator.world.PrivateApi.REPLICA_FETCH;

import dev.logwright.runtime.simulated.Hold;
import dev.logwright.simulator.GroupCalls;
import dev.logwright.simulator.SimulatedCluster;
import dev.logwright.simulator.trace.Event.Kind;
import dev.logwright.wire.ErrorCode;
import dev.logwright.wire.message.OffsetCommit;
import java.util.List;
import java.util.Optional;

/** A new coordinator has the last commit in its log, but does not know yet that it is committed. */
final class CoordinatorMove extends Story {
    CoordinatorMove() {
        super(
                "coordinator-move",
                "A new coordinator answers nothing until its high watermark has passed all that it inherited.",
                GROUPS_KEEP_THEIR_PLACE);
    }

    @Override
    void tell(Stage stage) {
        SimulatedCluster cluster = stage.cluster;
        var group = new GroupCalls(cluster, "billing");
        stage.say("The group billing keeps its offsets on the same three brokers. Broker 1 is its coordinator.");
        cluster.reassign(group.home(), List.of(stage.one.id(), stage.two.id(), stage.three.id()));
        cluster.checks().awaitRecovery();
        cluster.electPreferredLeaders();
        cluster.checks().awaitRecovery();
        commit(stage, group, 10);
        stage.waitAMoment();

        stage.say(
                "Brokers 2 and 3 copy a second commit. Broker 1 acknowledges it, and dies before it can tell them so.");
        commit(stage, group, 20);
        Hold answers = stage.holdAnswers(REPLICA_FETCH, stage.two, stage.three);
        stage.one.kill();
        Hold threesFetches = stage.holdRequests(REPLICA_FETCH, stage.three);
        cluster.await(
                "broker 2 to be elected", () -> cluster.decision(group.home()).leader() == stage.two.id());
        group.coordinator();
        stage.waitAMoment();

        stage.say("Broker 2 takes over. Until broker 3 fetches, the second commit is above its high watermark.");
        ask(stage, group);
        List.of(answers, threesFetches).forEach(Hold::release);
        group.committed(stage.orders);
        ask(stage, group);
    }

    private static void commit(Stage stage, GroupCalls group, long offset) {
        Optional<ErrorCode> answer =
                stage.cluster.await(group.commit(stage.one, OffsetCommit.NO_GENERATION, "", stage.orders, offset));
        note(
                stage,
                "commits offset " + offset,
                answer.map(error -> error == ErrorCode.NONE ? "an acknowledgement" : error.name()));
    }

    private static void ask(Stage stage, GroupCalls group) {
        note(
                stage,
                "asks broker2 for the committed offset",
                stage.cluster
                        .await(group.fetch(stage.two, stage.orders))
                        .map(answer -> answer.error() == ErrorCode.NONE
                                ? "offset " + answer.offset()
                                : answer.error().name()));
    }

    private static void note(Stage stage, String request, Optional<String> answer) {
        stage.cluster.trace().add(Kind.CLIENT, "client", request + ", and gets " + answer.orElse("no answer"));
    }
}
