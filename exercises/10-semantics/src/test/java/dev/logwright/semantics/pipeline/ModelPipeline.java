package dev.logwright.semantics.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;

/** A pipeline in memory that polls two records at a time, and dies before the calls whose numbers it is given. */
final class ModelPipeline implements Pipeline {
    static final List<String> INPUT = List.of("a", "b", "c", "d", "e");
    static final List<String> RESULTS = List.of("a!", "b!", "c!", "d!", "e!");

    private static final class Crash extends RuntimeException {}

    private final Set<Integer> crashes;
    private final boolean bufferEscapes;
    private final List<String> log = new ArrayList<>();
    private final List<String> buffer = new ArrayList<>();
    private int refusals;
    private int calls;
    private int position;
    private int committed;
    private int pending = -1;
    private boolean open;

    ModelPipeline(Set<Integer> crashes, boolean bufferEscapes, int refusals) {
        this.crashes = crashes;
        this.bufferEscapes = bufferEscapes;
        this.refusals = refusals;
    }

    List<String> run(BiConsumer<Pipeline, UnaryOperator<String>> round) {
        for (int i = 0; i < 50 && committed < INPUT.size(); i++) {
            try {
                round.accept(this, record -> record + "!");
                assertThat(open).as("a round leaves no transaction open").isFalse();
            } catch (Crash e) {
                if (bufferEscapes && !open) {
                    log.addAll(buffer);
                }
                discard();
                position = committed;
            }
        }
        assertThat(committed).as("the offsets are committed in the end").isEqualTo(INPUT.size());
        return log;
    }

    @Override
    public List<String> poll() {
        step();
        int from = position;
        position = Math.min(from + 2, INPUT.size());
        return INPUT.subList(from, position);
    }

    @Override
    public void send(String result) {
        step();
        buffer.add(result);
    }

    @Override
    public void flush() {
        step();
        if (!open) {
            log.addAll(buffer);
            buffer.clear();
        }
    }

    @Override
    public void commitOffsets() {
        step();
        committed = position;
    }

    @Override
    public void beginTransaction() {
        step(false, "only one transaction is open at a time");
        log.addAll(buffer);
        buffer.clear();
        open = true;
    }

    @Override
    public void sendOffsetsToTransaction() {
        step(true, "offsets are sent to an open transaction");
        pending = position;
    }

    @Override
    public boolean commitTransaction() {
        step(true, "only an open transaction is committed");
        if (refusals-- > 0) {
            return false;
        }
        log.addAll(buffer);
        committed = Math.max(committed, pending);
        discard();
        return true;
    }

    @Override
    public void abortTransaction() {
        step(true, "only an open transaction is aborted");
        discard();
    }

    @Override
    public void rewind() {
        step(false, "a rewind would wait for the open transaction");
        position = committed;
    }

    private void discard() {
        buffer.clear();
        pending = -1;
        open = false;
    }

    private void step(boolean mustBeOpen, String rule) {
        assertThat(open).as(rule).isEqualTo(mustBeOpen);
        step();
    }

    private void step() {
        if (crashes.contains(calls++)) {
            throw new Crash();
        }
    }
}
