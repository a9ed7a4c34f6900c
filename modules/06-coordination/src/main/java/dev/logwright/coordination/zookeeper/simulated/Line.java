package dev.logwright.coordination.zookeeper.simulated;

import dev.logwright.runtime.EventLoop;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.EnumMap;
import java.util.Map;

/** One connection. Each kind of traffic arrives late but in order, and whatever is under way when it breaks is lost. */
final class Line {
    private static final class Message {
        private final Runnable arrival;
        private boolean due;

        Message(Runnable arrival) {
            this.arrival = arrival;
        }
    }

    private final EventLoop loop;
    private final ZooKeeperLink link;
    private final Runnable tellClientOfBreak;
    private final Map<Traffic, Deque<Message>> underWay = new EnumMap<>(Traffic.class);
    private boolean broken;

    Line(EventLoop loop, ZooKeeperLink link, Runnable tellClientOfBreak) {
        this.loop = loop;
        this.link = link;
        this.tellClientOfBreak = tellClientOfBreak;
    }

    boolean isBroken() {
        return broken;
    }

    boolean carriesHeartbeats() {
        return !broken && !link.isCut();
    }

    void send(Traffic traffic, Runnable arrival) {
        if (broken) {
            return;
        }
        var message = new Message(arrival);
        underWay.computeIfAbsent(traffic, none -> new ArrayDeque<>()).add(message);
        loop.schedule(link.nextDelay(traffic), () -> {
            message.due = true;
            deliver(traffic);
        });
    }

    /** Delivers what the link held back, if it no longer does. */
    void resume() {
        for (Traffic traffic : Traffic.values()) {
            loop.execute(() -> deliver(traffic));
        }
    }

    /** The client hears of it at once, unless the link is cut: then it has to notice the silence. */
    void sever() {
        if (carriesHeartbeats()) {
            tellClientOfBreak.run();
        }
        broken = true;
        underWay.values().forEach(Deque::clear);
    }

    private void deliver(Traffic traffic) {
        Deque<Message> queue = underWay.get(traffic);
        while (queue != null && !queue.isEmpty() && queue.getFirst().due && link.carries(traffic)) {
            queue.removeFirst().arrival.run();
        }
    }
}
