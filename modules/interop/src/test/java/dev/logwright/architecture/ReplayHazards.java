package dev.logwright.architecture;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.lang.ArchCondition;
import com.tngtech.archunit.lang.ConditionEvents;
import com.tngtech.archunit.lang.SimpleConditionEvent;
import java.util.List;
import java.util.regex.Pattern;

/** The calls that would make two runs from one seed differ, as patterns over a member's full name. */
final class ReplayHazards {
    private static final String UTIL = "java\\.util\\.";
    private static final String FUTURE = UTIL + "concurrent\\.(CompletableFuture|CompletionStage|Future)\\.";

    private record Hazard(String instead, Pattern member) {
        Hazard(String instead, String... members) {
            this(instead, Pattern.compile(String.join("|", members)));
        }
    }

    static final ArchCondition<JavaClass> USE_ONE = condition(
            "make a call that breaks replay",
            List.of(
                    new Hazard(
                            "use a linked or sorted collection, whose order is defined",
                            UTIL + "(concurrent\\.Concurrent|Identity|Weak)?Hash(Map|Set|table)\\.(<init>|new).*",
                            UTIL + "(Set|Map)\\.(copyOf|ofEntries|of)\\(.+\\)",
                            UTIL + "stream\\.Collectors\\.(toSet|toUnmodifiable(Map|Set)).*",
                            UTIL + "stream\\.Collectors\\.(toMap|groupingBy)\\((?!.*Supplier).*",
                            UTIL + "PriorityQueue\\..*"),
                    new Hazard(
                            "use the event loop",
                            FUTURE + "(\\w+Async|orTimeout|completeOnTimeout|delayedExecutor).*",
                            UTIL + "(concurrent\\.(Executors|ForkJoinPool)|Timer)\\..*",
                            "java\\.lang\\.Thread\\.(<init>|sleep).*",
                            ".*\\.(parallelStream|parallel)\\(\\)"),
                    new Hazard(
                            "use the environment's random numbers",
                            UTIL + "UUID\\.randomUUID.*",
                            UTIL + "(Splittable)?Random\\.<init>\\(\\)",
                            UTIL + "(concurrent\\.ThreadLocalRandom\\.current|random\\.RandomGenerator\\.getDefault).*",
                            UTIL + "Collections\\.shuffle\\([^,]*\\)",
                            "java\\.lang\\.Math\\.random.*",
                            "java\\.security\\.SecureRandom\\..*"),
                    new Hazard(
                            "use the environment's clock",
                            "java\\.lang\\.System\\.(currentTimeMillis|nanoTime).*",
                            "java\\.time\\.\\w+\\.(now|system\\w*)\\(.*",
                            UTIL + "Date\\.<init>\\(\\)"),
                    new Hazard(
                            "use the environment's disk and network",
                            "java\\.nio\\.(file\\.Files|MappedByteBuffer|channels\\.\\w*(File|Socket)Channel)\\..*",
                            "java\\.io\\.(File|File(In|Out)putStream|FileReader|FileWriter|RandomAccessFile)\\..*",
                            "java\\.net\\.(Socket|ServerSocket|InetAddress)\\..*",
                            "io\\.netty\\..*"),
                    new Hazard(
                            "name the locale or the character set",
                            "java\\.lang\\.String\\.(getBytes|toLowerCase|toUpperCase)\\(\\)",
                            "java\\.lang\\.String\\.(formatted\\(|format\\(java\\.lang\\.String).*",
                            "java\\.lang\\.String\\.<init>\\(\\[B(, int, int)?\\)",
                            "(" + UTIL + "Locale\\.getDefault|java\\.nio\\.charset\\.Charset\\.defaultCharset).*")));

    static final ArchCondition<JavaClass> BLOCK = condition(
                    "wait on the event loop",
                    List.of(new Hazard(
                            "let the loop call back",
                            FUTURE + "(join|get)\\(.*",
                            UTIL + "concurrent\\.(locks\\.\\w+|CountDownLatch|Semaphore|\\w*BlockingQueue)\\..*",
                            "java\\.lang\\.Object\\.wait.*")))
            .or(new ArchCondition<>("have a synchronized method") {
                @Override
                public void check(JavaClass type, ConditionEvents events) {
                    type.getMethods().stream()
                            .filter(method -> method.getModifiers().contains(JavaModifier.SYNCHRONIZED))
                            .forEach(
                                    method -> events.add(SimpleConditionEvent.satisfied(method, method.getFullName())));
                }
            });

    private ReplayHazards() {}

    private static ArchCondition<JavaClass> condition(String description, List<Hazard> hazards) {
        return new ArchCondition<>(description) {
            @Override
            public void check(JavaClass type, ConditionEvents events) {
                for (var access : type.getAccessesFromSelf()) {
                    String member = access.getTarget().getFullName();
                    hazards.stream()
                            .filter(hazard -> hazard.member().matcher(member).matches())
                            .forEach(hazard -> events.add(SimpleConditionEvent.satisfied(
                                    access, access.getDescription() + ": " + hazard.instead())));
                }
            }
        };
    }
}
