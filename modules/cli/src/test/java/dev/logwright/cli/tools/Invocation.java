package dev.logwright.cli.tools;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.logwright.cli.Logwright;
import dev.logwright.cli.tools.consume.ConsumeCommand;
import dev.logwright.cli.tools.produce.ProduceCommand;
import dev.logwright.lab.process.Classes;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine;

/** One command line, to be run in this JVM or in its own. */
record Invocation(List<String> arguments) {
    /** Splits the words at spaces, and then puts the values in turn where there is a question mark. */
    static Invocation of(String servers, String words, Object... values) {
        Iterator<Object> next = List.of(values).iterator();
        var arguments = new ArrayList<String>();
        for (String word : words.split(" ", -1)) {
            arguments.add(Pattern.compile("\\?")
                    .matcher(word)
                    .replaceAll(mark -> Matcher.quoteReplacement(next.next().toString())));
        }
        arguments.addAll(1, List.of("--bootstrap-server", servers));
        return new Invocation(arguments);
    }

    Outcome run() {
        return reading(InputStream.nullInputStream());
    }

    Outcome reading(String input) {
        return reading(new ByteArrayInputStream(input.getBytes(UTF_8)));
    }

    Outcome reading(InputStream input) {
        var out = new ByteArrayOutputStream();
        return run(input, out, out);
    }

    Outcome writingTo(OutputStream records) {
        return run(InputStream.nullInputStream(), records, new ByteArrayOutputStream());
    }

    /** Starts a process whose locale and default charset know nothing but ASCII. */
    Process start() throws IOException {
        var builder = new ProcessBuilder(Classes.INHERITED.command(
                List.of("-XX:TieredStopAtLevel=1", "-Dfile.encoding=US-ASCII"), Logwright.class, arguments));
        builder.environment().put("LC_ALL", "C");
        return builder.start();
    }

    private Outcome run(InputStream input, OutputStream records, ByteArrayOutputStream out) {
        var err = new StringWriter();
        CommandLine command = Logwright.commandLine()
                .setOut(new PrintWriter(out, true, UTF_8))
                .setErr(new PrintWriter(err));
        command.getSubcommands().get("produce").<ProduceCommand>getCommand().readFrom(input);
        command.getSubcommands().get("consume").<ConsumeCommand>getCommand().writeTo(records);
        int status = command.execute(arguments.toArray(String[]::new));
        return new Outcome(status, out.toString(UTF_8), err.toString());
    }
}
