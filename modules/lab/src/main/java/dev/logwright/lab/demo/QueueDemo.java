package dev.logwright.lab.demo;

import dev.logwright.queue.AckQueue;
import dev.logwright.queue.BoundedQueue;
import dev.logwright.queue.DeadLetterRouter;
import dev.logwright.queue.Delivery;
import dev.logwright.queue.MessageQueue;
import dev.logwright.queue.SharedQueue;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;

/** Chapter 1: a shop's orders on their way to the warehouse. */
final class QueueDemo implements ChapterDemo {
    private static final int ORDERS = 10_000;
    private static final int PACKERS = 4;
    private static final int TIMEOUT_SECONDS = 30;
    private static final long TIMEOUT_MILLIS = TIMEOUT_SECONDS * 1_000L;
    private static final int MAX_ATTEMPTS = 3;
    private static final String POISON = "order-??";

    @Override
    public void run(DemoContext context) throws InterruptedException, ExecutionException {
        Narrator narrator = context.narrator();
        narrator.title("Chapter 1: a queue");
        backPressure(narrator);
        competition(narrator);
        redelivery(narrator);
        deadLetters(narrator);
        limits(narrator);
    }

    private static void backPressure(Narrator narrator) {
        var queue = new BoundedQueue<Integer>(4);
        narrator.heading("A queue that can say no");
        narrator.say(
                "Each second a shop offers two orders and the warehouse packs one. The BoundedQueue between them has room for %d.",
                queue.capacity());
        List<List<?>> rows = new ArrayList<>();
        int next = 1;
        for (int second = 1; second <= 6; second++) {
            List<String> offers = new ArrayList<>();
            for (int i = 0; i < 2; i++) {
                offers.add(queue.offer(next) ? "#" + next++ + " accepted" : "#" + next + " REFUSED");
            }
            rows.add(List.of(
                    second, String.join(", ", offers), "#" + queue.poll().orElseThrow(), queue.size()));
        }
        narrator.table(List.of("second", "offered", "packed", "waiting"), rows);
        narrator.say("The shop keeps a refused order and offers it again, so it slows to the warehouse's pace.");
    }

    private static void competition(Narrator narrator) throws InterruptedException, ExecutionException {
        narrator.heading("Competing consumers");
        narrator.say("%d packers, each a real thread, take %,d orders from one SharedQueue.", PACKERS, ORDERS);
        var queue = new SharedQueue<Integer>(new BoundedQueue<>(16));
        ExecutorService threads = Executors.newFixedThreadPool(PACKERS);
        List<Integer> packed = new ArrayList<>();
        List<List<?>> rows = new ArrayList<>();
        try {
            List<Future<List<Integer>>> packers = Stream.generate(() -> threads.submit(() -> takeAll(queue)))
                    .limit(PACKERS)
                    .toList();
            for (int order = 0; order < ORDERS; order++) {
                queue.put(order);
            }
            queue.close();
            for (Future<List<Integer>> packer : packers) {
                packed.addAll(packer.get());
                rows.add(List.of(rows.size() + 1, packer.get().size()));
            }
        } finally {
            threads.shutdownNow();
        }
        long distinct = packed.stream().distinct().count();
        narrator.table(List.of("packer", "orders"), rows);
        narrator.say(
                "Packed twice: %d. Never packed: %d. The shares change from run to run; those two must not.",
                packed.size() - distinct, ORDERS - distinct);
    }

    private static void redelivery(Narrator narrator) {
        narrator.heading("Acknowledgement and redelivery");
        narrator.say(
                "An AckQueue lends each order out for %d seconds. Packer 1 takes one and goes quiet.", TIMEOUT_SECONDS);
        var queue = new AckQueue<>(holding("order-1"), TIMEOUT_MILLIS, 10);
        Optional<Delivery<String>> first = queue.receive(0);
        Optional<Delivery<String>> early = queue.receive(TIMEOUT_MILLIS - 1_000);
        Optional<Delivery<String>> second = queue.receive(TIMEOUT_MILLIS);
        narrator.table(
                List.of("second", "call", "result"),
                List.of(
                        List.of(0, "packer 1 receives", describe(first)),
                        List.of(TIMEOUT_SECONDS - 1, "packer 2 receives", describe(early)),
                        List.of(TIMEOUT_SECONDS, "packer 2 receives", describe(second)),
                        List.of(TIMEOUT_SECONDS + 1, "packer 1 acknowledges", acknowledge(queue, first)),
                        List.of(TIMEOUT_SECONDS + 2, "packer 2 acknowledges", acknowledge(queue, second))));
        narrator.say(
                "Packer 1 was slow, not dead, and the queue could not tell. The order was not lost, but both packed it: delivery is at least once.");
    }

    private static void deadLetters(Narrator narrator) {
        narrator.heading("Dead letters");
        narrator.say("Nobody can pack %s. A DeadLetterRouter allows each order %d attempts.", POISON, MAX_ATTEMPTS);
        var source = new AckQueue<>(holding("order-1", POISON, "order-3"), TIMEOUT_MILLIS, 10);
        var deadLetters = new BoundedQueue<String>(10);
        var router = new DeadLetterRouter<>(source, MAX_ATTEMPTS, deadLetters);
        List<List<?>> rows = new ArrayList<>();
        for (int round = 0; round <= MAX_ATTEMPTS; round++) {
            long now = round * TIMEOUT_MILLIS;
            for (var next = router.receive(now); next.isPresent(); next = router.receive(now)) {
                boolean packed = !next.get().message().equals(POISON)
                        && source.acknowledge(next.get().receipt());
                rows.add(List.of(round * TIMEOUT_SECONDS, describe(next), packed ? "packed" : "no answer"));
            }
        }
        narrator.table(List.of("second", "delivery", "outcome"), rows);
        narrator.say(
                "At second %d the dead letters are %s, and %d orders are in flight.",
                MAX_ATTEMPTS * TIMEOUT_SECONDS, drain(deadLetters), source.inFlight());
    }

    private static void limits(Narrator narrator) {
        narrator.heading("What a queue cannot do");
        MessageQueue<String> orders = holding("order-1", "order-2", "order-3", "order-4");
        List<String> billing = new ArrayList<>();
        List<String> shipping = new ArrayList<>();
        while (orders.size() > 0) {
            orders.poll().ifPresent(billing::add);
            orders.poll().ifPresent(shipping::add);
        }
        narrator.say(
                "Serve two applications. Billing and shipping each need every order, but billing got %s and shipping got %s.",
                billing, shipping);
        narrator.say("Replay. An auditor who comes afterwards finds %d orders.", orders.size());

        var events = new AckQueue<>(holding("create", "cancel"), TIMEOUT_MILLIS, 10);
        events.receive(0); // Its consumer crashes.
        List<String> processed = Stream.of(events.receive(1), events.receive(TIMEOUT_MILLIS))
                .map(next -> next.orElseThrow().message())
                .toList();
        narrator.say(
                "Keep order. The shop sent [create, cancel], one consumer crashed, and the work was done as %s. Chapter 2 replaces the queue with a log.",
                processed);
    }

    private static List<Integer> takeAll(SharedQueue<Integer> queue) throws InterruptedException {
        List<Integer> taken = new ArrayList<>();
        for (var next = queue.take(); next.isPresent(); next = queue.take()) {
            taken.add(next.get());
        }
        return taken;
    }

    private static MessageQueue<String> holding(String... messages) {
        var queue = new BoundedQueue<String>(messages.length);
        List.of(messages).forEach(queue::offer);
        return queue;
    }

    private static List<String> drain(MessageQueue<String> queue) {
        return Stream.generate(queue::poll)
                .takeWhile(Optional::isPresent)
                .map(Optional::get)
                .toList();
    }

    private static String describe(Optional<Delivery<String>> delivery) {
        return delivery.map(made -> made.message() + ", attempt " + made.attempt())
                .orElse("nothing");
    }

    private static String acknowledge(AckQueue<String> queue, Optional<Delivery<String>> delivery) {
        return queue.acknowledge(delivery.orElseThrow().receipt()) ? "accepted" : "refused";
    }
}
