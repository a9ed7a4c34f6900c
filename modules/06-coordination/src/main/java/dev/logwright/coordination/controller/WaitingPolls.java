package dev.logwright.coordination.controller;

import dev.logwright.coordination.message.Poll;
import dev.logwright.coordination.message.Position;
import dev.logwright.runtime.EventLoop;
import dev.logwright.runtime.Timer;
import dev.logwright.wire.ErrorCode;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;

/** The brokers that are waiting for a newer state, or to be admitted. */
final class WaitingPolls {
    private record Waiting(Poll.Request request, CompletableFuture<Poll.Response> answer, Timer timeout) {}

    private final EventLoop loop;

    /** By broker epoch. A broker has one poll at a time, so a second means that it has given up on the first. */
    private final Map<Long, Waiting> waiting = new TreeMap<>();

    WaitingPolls(EventLoop loop) {
        this.loop = loop;
    }

    CompletableFuture<Poll.Response> add(Poll.Request request) {
        long key = request.credentials().brokerEpoch();
        Runnable giveUp = () -> answer(key, Poll.Response.refusal(ErrorCode.REQUEST_TIMED_OUT));
        giveUp.run(); // On this broker's earlier poll, if one is still here.
        var poll = new Waiting(request, new CompletableFuture<>(), loop.schedule(request.maxWaitMillis(), giveUp));
        waiting.put(key, poll);
        return poll.answer();
    }

    /** Answers every poll that the bulletin has something for. */
    void offer(Bulletin bulletin) {
        new TreeMap<>(waiting).forEach((key, poll) -> {
            Position seen = poll.request().actedOn();
            if (bulletin.mayShow(poll.request().credentials())
                    && bulletin.position().isAfter(seen)) {
                answer(key, bulletin.after(seen));
            }
        });
    }

    void refuseAll(ErrorCode error) {
        List.copyOf(waiting.keySet()).forEach(key -> answer(key, Poll.Response.refusal(error)));
    }

    private void answer(long key, Poll.Response response) {
        Waiting poll = waiting.remove(key);
        if (poll != null) {
            poll.timeout().cancel();
            poll.answer().complete(response);
        }
    }
}
