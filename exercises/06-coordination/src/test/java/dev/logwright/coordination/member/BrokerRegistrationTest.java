package dev.logwright.coordination.member;

import static org.assertj.core.api.Assertions.assertThat;

import dev.logwright.broker.Futures;
import dev.logwright.coordination.TestSession;
import dev.logwright.coordination.znode.Layout;
import dev.logwright.coordination.zookeeper.Op;
import dev.logwright.coordination.zookeeper.Znode;
import dev.logwright.coordination.zookeeper.ZooKeeperException.Kind;
import dev.logwright.testkit.Seed;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class BrokerRegistrationTest {
    private static final String PATH = Layout.broker(7);

    private final TestSession session = TestSession.inNewCluster(Seed.value());

    @Test
    void aFreeIdIsClaimedAndTheEpochIsTheNumberOfTheWriteThatDidIt() {
        OptionalLong epoch = register(session);

        assertThat(session.ensemble.read(PATH)).as("the znode " + PATH).isPresent();
        assertThat(znode().data()).as("what it holds").isEqualTo("here I am");
        assertThat(epoch).as("the broker epoch is the znode's created number").hasValue(znode().created());
    }

    @Test
    void theZnodeGoesWithTheSession() {
        register(session);

        session.await(session.close());

        assertThat(session.ensemble.read(PATH))
                .as("a registration must be ephemeral")
                .isEmpty();
    }

    @Test
    void registeringAgainInTheSameSessionChangesNothing() {
        OptionalLong first = register(session);
        Znode before = znode();

        assertThat(register(session)).as("the same session has the same epoch").isEqualTo(first);
        assertThat(znode()).isEqualTo(before);
    }

    @Test
    void anotherSessionsZnodeIsNotOursEvenIfItSaysTheSame() {
        register(session.another());
        Znode theirs = znode();

        assertThat(register(session))
                .as("it will vanish when that session expires")
                .isEmpty();
        assertThat(session.ensemble.read(PATH))
                .as("its owner may be alive, so leave it alone")
                .hasValue(theirs);
    }

    @Test
    void aNewSessionGetsAHigherEpochOnceTheOldOneHasEnded() {
        TestSession old = session.another();
        long oldEpoch = register(old).orElseThrow();
        old.await(old.close());

        assertThat(register(session).orElse(-1)).isGreaterThan(oldEpoch);
    }

    @Test
    void losingARaceForTheIdIsNoFailure() {
        session.beforeNextWrite(() -> session.ensemble.write(new Op.Create(PATH, "here I am", false)));

        assertThat(register(session)).as("somebody else made the znode first").isEmpty();
    }

    @Test
    void aZnodeThatIsGoneAgainAfterTheRaceIsMadeAfresh() {
        session.beforeNextWrite(() -> session.ensemble.write(new Op.Create(PATH, "rival", false)));
        session.afterNextWrite(() -> session.ensemble.write(new Op.Delete(PATH, Op.ANY_VERSION)));

        assertThat(register(session)).as("the id is free again").isPresent();
    }

    @Test
    void afterALostReplyTheNextCallFindsItsOwnZnode() {
        session.failNextWrite(Kind.CONNECTION_LOST, true);

        assertThat(session.failureOf(BrokerRegistration.register(session, 7, "here I am")))
                .isEqualTo(Kind.CONNECTION_LOST);
        assertThat(register(session)).as("the write was made, by this session").hasValue(znode().created());
    }

    @Test
    void otherTroubleIsPassedOn() {
        session.failNextWrite(Kind.REFUSED, false);

        assertThat(session.failureOf(BrokerRegistration.register(session, 7, "here I am")))
                .isEqualTo(Kind.REFUSED);
    }

    @Property(tries = 40)
    void ofAnyNumberThatRaceExactlyOneHoldsTheId(@ForAll @IntRange(min = 1, max = 5) int rivals, @ForAll long seed) {
        TestSession first = TestSession.inNewCluster(seed);
        List<TestSession> sessions =
                Stream.generate(first::another).limit(rivals).toList();

        List<OptionalLong> epochs =
                first.await(Futures.each(sessions, each -> BrokerRegistration.register(each, 7, "same")));

        Znode made = first.ensemble.read(PATH).orElseThrow();
        for (int index = 0; index < rivals; index++) {
            boolean owns = sessions.get(index).sessionId() == made.owner();
            assertThat(epochs.get(index))
                    .as("only the session that owns the znode has an epoch")
                    .isEqualTo(owns ? OptionalLong.of(made.created()) : OptionalLong.empty());
        }
    }

    private static OptionalLong register(TestSession session) {
        return session.await(BrokerRegistration.register(session, 7, "here I am"));
    }

    private Znode znode() {
        return session.ensemble.read(PATH).orElseThrow();
    }
}
