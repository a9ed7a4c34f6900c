package dev.logwright.interop;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.apache.kafka.common.utils.internals.Exit;

/** One of Apache Kafka's command-line tools, run in this JVM as its script would run it. */
record KafkaTool(Main main, String bootstrap) {
    interface Main {
        void run(String[] arguments) throws Exception;
    }

    private record Run(int status, String output) {}

    /** Returns all that it printed. */
    String succeeds(String... arguments) throws Exception {
        Run run = run(arguments);
        assertThat(run.status()).as(run.output()).isZero();
        return run.output();
    }

    String fails(String... arguments) throws Exception {
        Run run = run(arguments);
        assertThat(run.status()).as(run.output()).isNotZero();
        return run.output();
    }

    private Run run(String... arguments) throws Exception {
        var printed = new ByteArrayOutputStream();
        var status = new AtomicInteger();
        PrintStream out = System.out;
        PrintStream err = System.err;
        Exit.setExitProcedure((code, message) -> status.compareAndSet(0, code));
        try (var both = new PrintStream(printed, true, UTF_8)) {
            System.setOut(both);
            System.setErr(both);
            main.run(Stream.concat(Stream.of("--bootstrap-server", bootstrap), Stream.of(arguments))
                    .toArray(String[]::new));
        } finally {
            System.setOut(out);
            System.setErr(err);
            Exit.resetExitProcedure();
        }
        return new Run(status.get(), printed.toString(UTF_8));
    }
}
