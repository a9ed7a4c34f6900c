package dev.logwright.clients.internal.group;

import dev.logwright.clients.internal.Alarm;
import dev.logwright.clients.internal.ClientFailure;
import dev.logwright.wire.ErrorCode;
import dev.logwright.wire.message.Heartbeat;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Tells the coordinator that the member is alive, whatever the application is doing. That proves only that the process
 * runs. So an application that has not polled for {@code max.poll.interval.ms} is taken to be stuck, and the member
 * leaves, so that another can have its partitions.
 */
final class Heartbeats {
    private static final Logger LOG = LoggerFactory.getLogger(Heartbeats.class);

    private final Context context;
    private final GroupSettings group;
    private final Coordinator coordinator;
    private final Standing standing;
    private final Membership membership;
    private final Alarm alarm;
    private boolean inFlight;
    private int polls;
    private long lastPollAt;

    Heartbeats(Context context, Coordinator coordinator, Standing standing, Membership membership) {
        this.context = context;
        this.group = context.group();
        this.coordinator = coordinator;
        this.standing = standing;
        this.membership = membership;
        this.alarm = new Alarm(context.environment(), this::beat);
    }

    void beginPoll() {
        polls++;
    }

    void endPoll() {
        polls--;
        lastPollAt = context.now();
    }

    boolean isPolling() {
        return polls > 0;
    }

    /** Makes sure that a heartbeat is due, if one is needed. A join stands in for them while it lasts. */
    void keepUp() {
        if (standing.isMember() && !standing.isJoining()) {
            alarm.ringAt(context.now() + group.heartbeatMillis());
        }
    }

    private void beat() {
        if (!standing.isMember() || standing.isJoining()) {
            return;
        }
        keepUp();
        if (!isPolling() && context.now() - lastPollAt > group.maxPollIntervalMillis()) {
            LOG.warn(
                    "The consumer leaves {}, because it has not polled for max.poll.interval.ms ({} ms)",
                    context.groupName(),
                    group.maxPollIntervalMillis());
            var unused = membership.leave();
        } else if (!inFlight) {
            send();
        }
    }

    private void send() {
        int era = standing.era();
        var request = new Heartbeat.Request(group.id(), standing.generation(), standing.memberId(), group.instanceId());
        inFlight = true;
        context.environment()
                .loop()
                .when(
                        coordinator.send(Heartbeat.API, request, 0, Heartbeat.Response::error),
                        answer -> {
                            inFlight = false;
                            if (answer.error() != ErrorCode.NONE && standing.era() == era) {
                                standing.refused(ClientFailure.of(answer.error()));
                            }
                        },
                        failure -> {
                            inFlight = false;
                            alarm.ringAt(context.now() + context.client().retryBackoffMillis());
                        });
    }
}
