package dev.logwright.coordination.controller;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.logwright.coordination.ClusterSettings;
import dev.logwright.coordination.Errand;
import dev.logwright.coordination.message.Forward;
import dev.logwright.coordination.message.Poll;
import dev.logwright.coordination.message.Position;
import dev.logwright.coordination.message.Report;
import dev.logwright.coordination.znode.ControllerClaim;
import dev.logwright.coordination.znode.UnreadableZnodeException;
import dev.logwright.coordination.zookeeper.ZooKeeper;
import dev.logwright.coordination.zookeeper.ZooKeeperException;
import dev.logwright.runtime.Environment;
import dev.logwright.runtime.Failures;
import dev.logwright.runtime.Timer;
import dev.logwright.wire.ErrorCode;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One broker's time as the controller, in one epoch. */
public final class Controller {
    private static final Logger LOG = LoggerFactory.getLogger(Controller.class);
    private static final long RETRY_MILLIS = 50;

    /** How many session timeouts a partition without a trusted replica waits for all of them to return. */
    private static final int PATIENCE_SESSIONS = 2;

    /** What there is only once ZooKeeper has been read. */
    private record Loaded(Ledger ledger, PartitionReview review, Bulletin bulletin) {}

    private final Environment environment;
    private final ClusterSettings settings;
    private final ControllerClaim claim;
    private final LedgerLoader loader;
    private final FencedWriter writer;
    private final Errand rounds;
    private final WaitingPolls polls;
    private final Consumer<RuntimeException> onFailure;
    private @Nullable Loaded loaded;
    private Inbox inbox = new Inbox();
    /** What the present round has taken from the inbox. Its changes may be half written, unlike those that wait. */
    private Inbox inProgress = new Inbox();

    private Timer rebalanceTimer = () -> {};
    private boolean brokersChanged = true;
    private boolean resigned;

    /**
     * Begins to work.
     *
     * @param onFailure hears why it cannot go on: a {@link ZooKeeperException} or an {@link UnreadableZnodeException}
     */
    public Controller(
            Environment environment,
            ZooKeeper zooKeeper,
            ClusterSettings settings,
            ControllerClaim claim,
            Consumer<RuntimeException> onFailure) {
        this.environment = environment;
        this.settings = settings;
        this.claim = claim;
        this.onFailure = onFailure;
        loader = new LedgerLoader(zooKeeper);
        writer = new FencedWriter(zooKeeper, environment.loop(), claim.epoch());
        polls = new WaitingPolls(environment.loop());
        rounds = new Errand(environment.loop(), this::runRound);
        rounds.request();
        if (settings.autoRebalance()) {
            rebalanceLater();
        }
    }

    public int epoch() {
        return claim.epoch();
    }

    /** Says that a broker may have registered, or gone. */
    public void brokersChanged() {
        brokersChanged = true;
        rounds.request();
    }

    public CompletableFuture<Poll.Response> poll(Poll.Request request) {
        CompletableFuture<Poll.Response> answer = polls.add(request);
        if (loaded != null) {
            polls.offer(loaded.bulletin());
            Position seen = request.actedOn();
            Graveyard graveyard = loaded.ledger().graveyard();
            // A poll also shows which deletions its broker has acted on, and a round may now remove their tombstones.
            if (seen.controllerEpoch() == epoch()
                    && graveyard.noteProgress(request.credentials().brokerId(), seen.revision())) {
                rounds.request();
            }
        }
        return answer;
    }

    public CompletableFuture<Report.Response> report(Report.Request request) {
        inbox.reports.add(request);
        rounds.request();
        return completedFuture(new Report.Response(ErrorCode.NONE));
    }

    public CompletableFuture<Forward.Response> forward(Forward.Request request) {
        var changes = new Inbox.Forwarded(request.items(), new CompletableFuture<>());
        inbox.forwarded.add(changes);
        rounds.request();
        return changes.answer();
    }

    /** Decides and publishes nothing more. It must not be called on again. */
    public void resign() {
        resigned = true;
        rounds.stop();
        rebalanceTimer.cancel();
        polls.refuseAll(ErrorCode.NOT_CONTROLLER);
        inbox.refuseAll(ErrorCode.NOT_CONTROLLER);
        inProgress.refuseAll(ErrorCode.REQUEST_TIMED_OUT);
        LOG.info("Broker {} is no longer the controller of epoch {}", claim.brokerId(), epoch());
    }

    private CompletableFuture<Void> runRound() {
        return (loaded == null ? load() : completedFuture(loaded))
                .thenCompose(known -> readBrokers(known.ledger())
                        .thenCompose(read -> resigned ? completedFuture(null) : decideWritePublish(known)))
                .exceptionally(failure -> {
                    recoverFrom(Failures.cause(failure));
                    return null;
                });
    }

    /** If a successor wrote meanwhile, what was read is a mixture. The fence, checked afterwards, rules that out. */
    private CompletableFuture<Loaded> load() {
        CompletableFuture<Ledger> read = loader.load();
        // A mixture can also make the reading fail, so a failure is believed only once the fence has held.
        return read.exceptionally(failure -> null)
                .thenCompose(readOrNot -> writer.write(List.of()))
                .thenCompose(stillController -> read)
                .thenApply(ledger -> {
                    long patience = (long) PATIENCE_SESSIONS * settings.sessionTimeoutMillis();
                    var review = new PartitionReview(
                            ledger.roster(), settings.rules().topicDefaults(), environment.clock(), patience);
                    loaded = new Loaded(ledger, review, new Bulletin(claim, ledger));
                    return loaded;
                });
    }

    private CompletableFuture<Void> readBrokers(Ledger ledger) {
        if (!brokersChanged) {
            return completedFuture(null);
        }
        brokersChanged = false;
        return loader.registrations().thenAccept(ledger::setRegistered);
    }

    private CompletableFuture<Void> decideWritePublish(Loaded known) {
        Bulletin bulletin = known.bulletin();
        // Changes are judged against what has been published, so they wait until something has.
        if (bulletin.isEmpty()) {
            rounds.request();
        } else {
            inProgress = inbox;
            inbox = new Inbox();
        }
        var round = new Round(known.ledger(), known.review(), inProgress);
        round.decide(() ->
                new Changes(known.ledger(), bulletin.topics(), known.review(), settings.rules(), environment.random()));
        return round.write(writer).thenRun(() -> {
            if (!resigned) {
                round.publish(bulletin);
                polls.offer(bulletin);
            }
        });
    }

    /** Only reads give up on a lost connection, and they come before any decision, so the round can start over. */
    private void recoverFrom(Throwable failure) {
        if (failure instanceof ZooKeeperException lost && lost.kind() == ZooKeeperException.Kind.CONNECTION_LOST) {
            brokersChanged = true;
            rounds.requestIn(RETRY_MILLIS);
        } else if (!(failure instanceof ZooKeeperException || failure instanceof UnreadableZnodeException)) {
            throw new CompletionException(failure);
        } else if (!resigned) {
            onFailure.accept((RuntimeException) failure);
        }
    }

    private void rebalanceLater() {
        rebalanceTimer = environment.loop().schedule(settings.rebalanceIntervalMillis(), () -> {
            inbox.rebalanceIsDue = true;
            rounds.request();
            rebalanceLater();
        });
    }
}
