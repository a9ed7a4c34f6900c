package dev.logwright.coordination.member;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.logwright.broker.network.Handler;
import dev.logwright.broker.network.Route;
import dev.logwright.coordination.ClusterSettings;
import dev.logwright.coordination.Credentials;
import dev.logwright.coordination.controller.Controller;
import dev.logwright.coordination.message.Forward;
import dev.logwright.coordination.message.Poll;
import dev.logwright.coordination.message.Report;
import dev.logwright.coordination.znode.ControllerClaim;
import dev.logwright.coordination.zookeeper.ZooKeeper;
import dev.logwright.runtime.Environment;
import dev.logwright.wire.ErrorCode;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The controller's office on this broker: it holds a {@link Controller} while this broker is one, and answers callers. */
final class Office {
    private static final Logger LOG = LoggerFactory.getLogger(Controller.class);

    private final Environment environment;
    private final ClusterSettings settings;
    private @Nullable Controller controller;
    private @Nullable Credentials ownCredentials;

    Office(Environment environment, ClusterSettings settings) {
        this.environment = environment;
        this.settings = settings;
    }

    /** Makes sure that the controller of this claim is at work. */
    void occupy(
            ZooKeeper zooKeeper, ControllerClaim claim, Credentials credentials, Consumer<RuntimeException> onFailure) {
        if (controller == null || controller.epoch() != claim.epoch()) {
            vacate();
            LOG.info("Broker {} is the controller, in epoch {}", claim.brokerId(), claim.epoch());
            ownCredentials = credentials;
            controller = new Controller(environment, zooKeeper, settings, claim, onFailure);
        }
    }

    void vacate() {
        Controller leaving = controller;
        controller = null;
        if (leaving != null) {
            leaving.resign();
        }
    }

    boolean isOccupied() {
        return controller != null;
    }

    void brokersChanged() {
        if (controller != null) {
            controller.brokersChanged();
        }
    }

    CompletableFuture<Poll.Response> poll(Poll.Request request) {
        return serve(request.credentials(), sitting -> sitting.poll(request), Poll.Response::refusal);
    }

    CompletableFuture<Report.Response> report(Report.Request request) {
        return serve(request.credentials(), sitting -> sitting.report(request), Report.Response::new);
    }

    CompletableFuture<Forward.Response> forward(Forward.Request request) {
        return serve(request.credentials(), sitting -> sitting.forward(request), Forward.Response::refusal);
    }

    List<Handler<?, ?>> handlers() {
        return List.of(
                Route.of(Poll.API, this::poll),
                Route.of(Report.API, this::report),
                Route.of(Forward.API, this::forward));
    }

    private <R> CompletableFuture<R> serve(
            Credentials caller, Function<Controller, CompletableFuture<R>> work, Function<ErrorCode, R> refusal) {
        if (controller == null || ownCredentials == null) {
            return completedFuture(refusal.apply(ErrorCode.NOT_CONTROLLER));
        }
        return caller.hasSameSecretAs(ownCredentials)
                ? work.apply(controller)
                : completedFuture(refusal.apply(ErrorCode.CLUSTER_AUTHORIZATION_FAILED));
    }
}
