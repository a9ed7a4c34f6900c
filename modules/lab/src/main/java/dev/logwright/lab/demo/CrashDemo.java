package dev.logwright.lab.demo;

import dev.logwright.lab.process.BrokerProcess;
import dev.logwright.lab.process.Classes;
import dev.logwright.lab.process.Home;
import dev.logwright.runtime.Address;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The whole system: a real broker takes a file's lines, is killed, and gives every one of them back. */
final class CrashDemo implements ChapterDemo {
    private static final Map<String, String> SETTINGS = Map.of("listeners", "PLAINTEXT://127.0.0.1:0");

    @Override
    public void run(DemoContext context) throws IOException, InterruptedException {
        Sample sample = Sample.of(context.file(), context.scratch().resolve("sample"));
        var home = new Home(context.scratch().resolve("broker"));
        Narrator narrator = context.narrator();

        narrator.title("A broker is killed, and loses nothing");
        try (var broker = BrokerProcess.launch("the broker", home, SETTINGS, Classes.INHERITED)) {
            Address address = broker.awaitReady();
            narrator.say(
                    "A broker is running on %s, as process %d. It speaks Kafka's protocol.",
                    address, broker.process().pid());
            send(narrator, address, sample, context.file());
            showDisk(narrator, home);
            broker.kill();
            narrator.heading("Kill it");
            narrator.say(
                    "Process %d is ended as kill -9 would end it. It gets no chance to flush or close anything.",
                    broker.process().pid());
        }
        try (var broker = BrokerProcess.launch("the broker", home, SETTINGS, Classes.INHERITED)) {
            Address address = broker.awaitReady();
            narrator.say(
                    "A new broker, process %d, starts on the same files, and checks the log before it serves.",
                    broker.process().pid());
            readBack(narrator, address, sample);
        }
        narrator.heading("Why, and how far");
        narrator.say("The broker acknowledges a record only after writing it to the log's file, and what a process has"
                + " written outlives it. A power cut can still take what the operating system has not yet put on the"
                + " disk. Against that a broker needs fsync, or a copy on another machine.");
    }

    private static void send(Narrator narrator, Address address, Sample sample, Path file) throws IOException {
        narrator.heading("Send a file");
        narrator.say(
                "A producer sends each line of %s as a record to the topic \"%s\".",
                Printable.text(String.valueOf(file.getFileName())), LinesTopic.PARTITION.topic());
        long acknowledged = LinesTopic.write(address, sample);
        narrator.table(
                List.of("lines", "bytes", "acknowledged"),
                List.of(List.of(sample.lineCount(), sample.byteCount(), acknowledged)));
    }

    private static void showDisk(Narrator narrator, Home home) throws IOException {
        Path partition = BrokerProcess.dataDirectory(home).resolve(LinesTopic.PARTITION.toString());
        List<List<?>> rows = new ArrayList<>();
        try (Stream<Path> files = Files.list(partition)) {
            for (Path file : files.sorted().toList()) {
                rows.add(List.of(partition.getFileName() + "/" + file.getFileName(), Files.size(file)));
            }
        }
        narrator.heading("Look at the disk");
        narrator.say("The topic's one partition is a folder. The .log file holds the records in the order that they"
                + " came, and the indexes help to find one by its offset or its time.");
        narrator.table(List.of("file", "bytes"), rows);
    }

    private static void readBack(Narrator narrator, Address address, Sample sample) throws IOException {
        narrator.heading("Read it back");
        narrator.say("A consumer reads the partition from offset 0.");
        LinesTopic.ReadBack found = LinesTopic.readBack(address, sample);
        narrator.table(
                List.of("offset", "value"),
                found.excerpts().stream()
                        .map(excerpt -> List.of(excerpt.offset(), excerpt.value()))
                        .toList());
        if (found.records() != sample.lineCount() || found.identical() != sample.lineCount()) {
            throw new IOException("the broker did not give back what it acknowledged. Lines sent: " + sample.lineCount()
                    + ". Records read: " + found.records() + ". Identical and in place: " + found.identical() + ".");
        }
        narrator.say(
                "Every line came back, in order and byte for byte: %,d of %,d.", found.identical(), sample.lineCount());
    }
}
