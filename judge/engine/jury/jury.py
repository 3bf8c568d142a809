"""What can be asked of a problem's programs, whichever way each is written."""

import contextlib
from collections.abc import Callable, Collection, Iterator, Sequence
from typing import BinaryIO, Final

import msgspec

from judge.core.checking import Right, Wrong, compare_output, rules_for
from judge.core.findings import BrokenProblem, Finding
from judge.core.problem import Convention, Generated, JuryCode, Problem, Test
from judge.core.rulings import Conversation, TestFiles
from judge.core.running import MIB, Limits
from judge.core.streams import content_of, size_of
from judge.engine.jury import conventions
from judge.engine.jury.answers import LIMITS, Assessment, breakdown, interactor_limits
from judge.engine.jury.conventions import ANSWER, INPUT, OUTPUT
from judge.engine.jury.functions import Functions
from judge.engine.jury.programs import Programs
from judge.engine.parallel import Seats, core_count, for_each
from judge.kit.tokens import Rules
from judge.languages.host import Host
from judge.languages.program import Call, Program
from judge.storage.streams import sealed_stream

BUSY_CPU_SECONDS = 0.2  # an interactor that has used this much was not just waiting
CALLED = (Convention.KIT, Convention.SCRIPT)  # by a task, and not started as programs
PROGRAM_BATCH = 16  # inputs at once from a generator that is started anew for each


class Jury:
    def __init__(self, problem: Problem, host: Host) -> None:
        self.problem: Final = problem
        self.host: Final = host
        self.seats = Seats()  # for dialogues
        self.signature: Final = problem.definition.signature
        self._functions = Functions(host)
        self._programs = Programs(host, are_strangers=problem.is_foreign)

    @property
    def reference(self) -> JuryCode:
        assert self.problem.reference
        file = self.problem.folder / self.problem.solutions_folder / self.problem.reference.name
        return JuryCode(file, self.problem.reference)

    def warm_up(self, *codes: JuryCode | None) -> None:
        """Start their launchers, without waiting."""
        for code in filter(None, codes):
            start = self._functions.warm_up if code.convention in CALLED else self._programs.started
            start(code)

    def warm_up_for_inputs(self) -> None:
        self.warm_up(self.problem.generators, *self.problem.validators)

    def build(self, code: JuryCode) -> None:
        """Raises BrokenProblem if it does not compile."""
        if code.convention not in CALLED:
            self._programs.built(code)

    @contextlib.contextmanager
    def generate(self, call: Generated, test_name: str) -> Iterator[BinaryIO]:
        if code := self.problem.generator_programs.get(call.generator):
            with self._generate_by_program(code, call, test_name) as made:
                yield made
            return
        assert self.problem.generators
        arguments = call.generator, call.args, call.as_typed, call.seed, self._function
        with self._functions.call(
            self.problem.generators, "generate", arguments, [], test_name
        ) as run:
            yield run.stdout

    def propose(
        self,
        call: Generated,
        seed: str,
        count: int,
        draws: list[int] | None = None,
        seen: Collection[int] = (),
    ) -> list[tuple[str, list[int]]]:
        """Random inputs with their draws, or unseen ones smaller than what `draws` makes."""
        request = None if draws is None else (draws, list(seen))
        if not (code := self.problem.generator_programs.get(call.generator)):
            assert self.problem.generators
            arguments = call.generator, call.args, call.as_typed, seed, count, self._function
            cases = self._functions.ask(self.problem.generators, "propose", arguments, request)
        elif code.convention is Convention.SCRIPT:
            cases = self._functions.ask(code, "propose_by_script", (seed, count), request)
        else:  # its draws cannot be seen
            cases = [(text, []) for text in self._generated_texts(call, seed, count)]
        return [(text, made_by) for text, made_by in cases]

    def why_invalid(
        self, test: Test, test_input: BinaryIO, validators: Sequence[JuryCode] = ()
    ) -> str | None:
        if self.signature and not self.problem.validators:
            from judge.core.calls import why_unreadable

            is_made = isinstance(test.input, Generated)
            return None if is_made else why_unreadable(self.signature, test_input)
        for code in validators or self.problem.validators:
            if _is_function(code):
                context, streams = (self._function, test.validated_as), [test_input]
                reason = self._functions.refusal(code, "validate", context, streams, test.name)
            else:
                arguments = conventions.validator_arguments(code, test)
                running = self._programs.run(code, test_input, arguments, among=test.settings.files)
                with running as (run, _):
                    reason = conventions.read_validation(code, run, LIMITS, test)
            if reason:
                return reason
        return None

    def why_each_invalid(self, texts: Sequence[str]) -> list[str | None]:
        validators = self.problem.validators
        if not (texts and validators):
            return [None for _ in texts]
        if _is_function(code := validators[0]):
            return list(self._functions.ask(code, "validate_each", (self._function,), texts))
        reasons = []
        for text in texts:
            with sealed_stream([text.encode()]) as stream:
                reasons.append(self.why_invalid(Test("stress", "stress", text, None), stream))
        return reasons

    def draw(self, test_input: str, outputs: Sequence[str]) -> list[list[list[list[float]]] | None]:
        """Rows of pixels, each of one or three values. None for an output that is malformed."""
        assert self.problem.picture
        request = test_input, outputs
        return list(self._functions.ask(self.problem.picture, "draw", (self._function,), request))

    def check(self, test: Test, files: TestFiles, output: BinaryIO) -> Right | Wrong:
        """By the problem's checkers, or else by comparing."""
        if not self.problem.checkers:
            rules = test.settings.rules or rules_for(self.problem.definition.checker)
            if self.signature:
                return self._compare_values(test, files.answer, output, rules)
            return compare_output(files.answer, output, rules)
        reason, score = self.assess(test, files.input, output, files.answer)
        return Right(score) if reason is None else Wrong(reason)

    def assess(
        self, test: Test, test_input: BinaryIO, output: BinaryIO, answer: BinaryIO
    ) -> Assessment:
        assessment = Assessment()
        for code in self.problem.checkers:
            assessment = self._assess_by(
                code, test, {INPUT: test_input, OUTPUT: output, ANSWER: answer}
            )
            if assessment.reason and code.convention is Convention.PLAIN and size_of(answer):
                self._check_accepts_answer(code, test, test_input, answer)
            if assessment.reason:
                break
        return assessment

    def interact(
        self, test: Test, files: Sequence[BinaryIO], limits: Limits, is_wanted: Callable[[], bool]
    ) -> Conversation:
        """`files` are the input, the answer, and pipes from and to a program that has `limits`."""
        code, own = self.problem.interactor, interactor_limits(limits)
        assert code
        test_input, answer, from_program, to_program = files
        if _is_function(code):
            streams, room = [test_input, from_program, to_program], (limits.output_bytes,)
            with self._functions.call(
                code, "interact", room, streams, test.name, own, is_wanted
            ) as run:
                return msgspec.json.decode(content_of(run.stdout), type=Conversation)
        arguments = conventions.referee_arguments(code, test, is_interactor=True)
        given = {INPUT: test_input, ANSWER: answer}
        running = self._programs.run(
            code, from_program, arguments, given, own, is_wanted, to_program
        )
        with running as (run, feedback):
            reason, score = conventions.read_assessment(code, run, own, test, feedback)
            for_checker = conventions.left_for_checker(feedback) if self.problem.checkers else b""
        waited = 0 if run.outcome.cpu_seconds > BUSY_CPU_SECONDS else run.outcome.wall_seconds
        return Conversation(reason, (), False, False, waited, score, for_checker)

    @contextlib.contextmanager
    def solve(self, test: Test, test_input: BinaryIO) -> Iterator[BinaryIO]:
        """The reference's answer. A quick brute force need not bother with named files."""
        files = self.problem.definition.named_files(are_optional=True)
        limits, call = self.reference_limits(), Call(test.settings.arguments, files=files)
        with self.built_reference().run(test_input, limits, call=call) as run:
            if not run.outcome.succeeded:
                raise breakdown(self.reference.file, run, limits, test.name)
            yield run.stdout

    def reference_limits(self) -> Limits:
        """Generous, so that slow machines get tests."""
        stated = self.problem.definition.limits
        seconds = max(10, 5 * stated.time)
        memory = max(LIMITS.memory_bytes, stated.memory * MIB)
        return Limits(seconds, seconds, memory, int(stated.output * MIB))

    def built_reference(self) -> Program:
        return self._programs.built(self.reference)

    def close(self) -> None:
        self._functions.close()
        self._programs.close()

    @property
    def _function(self) -> str:
        return self.problem.definition.function

    def _compare_values(
        self, test: Test, answer: BinaryIO, output: BinaryIO, rules: Rules
    ) -> Right | Wrong:
        from judge.core.calls import compare_result
        from judge.kit.values.reading import NotALiteral

        assert self.signature
        try:
            return compare_result(self.signature, answer, output, rules)
        except NotALiteral as error:
            message = f"the answer of test {test.name} cannot be read: {error}. Mend it."
            raise BrokenProblem(self.problem.finding_at(test, message)) from None

    def _check_accepts_answer(
        self, code: JuryCode, test: Test, test_input: BinaryIO, answer: BinaryIO
    ) -> None:
        """A plain checker that breaks exits just as one that rejects."""
        files = {INPUT: test_input, OUTPUT: answer, ANSWER: answer}
        if reason := self._assess_by(code, test, files).reason:
            message = (
                f"rejects even the expected answer of test {test.name} ({reason}). It gets the "
                "paths of the input, the output and the answer, and must exit with 0 to accept."
            )
            raise BrokenProblem(Finding(code.file, None, message))

    def _assess_by(self, code: JuryCode, test: Test, files: dict[str, BinaryIO]) -> Assessment:
        if _is_function(code):
            settings = self.problem.definition.checker.tolerance, self._function
            streams = list(files.values())
            return Assessment(self._functions.refusal(code, "check", settings, streams, test.name))
        arguments = conventions.referee_arguments(code, test)
        with self._programs.run(code, files[OUTPUT], arguments, files) as (run, feedback):
            return conventions.read_assessment(code, run, LIMITS, test, feedback)

    @contextlib.contextmanager
    def _generate_by_program(
        self, code: JuryCode, call: Generated, test_name: str
    ) -> Iterator[BinaryIO]:
        """The arguments as typed come first: testlib hashes them, so others give another test."""
        typed = conventions.generator_arguments(call)
        for words in typed, (closed := conventions.with_last_flag_closed(typed)):
            with sealed_stream([]) as stdin, self._programs.run(code, stdin, words) as (run, _):
                if run.outcome.succeeded:
                    yield run.stdout
                    return
                if words == closed or run.outcome.excess:
                    raise breakdown(code.file, run, LIMITS, test_name)

    def _generated_texts(self, call: Generated, seed: str, count: int) -> list[str]:
        first = int(msgspec.structs.replace(call, args=[seed]).seed[:12], 16)
        texts: dict[int, str] = {}

        def generate(repeat: int) -> None:
            with self.generate(msgspec.structs.replace(call, repeat=repeat), "stress") as made:
                texts[repeat] = content_of(made).decode(errors="replace")

        for_each(range(first, first + min(count, PROGRAM_BATCH)), generate, core_count())
        return [text for _, text in sorted(texts.items())]


def _is_function(code: JuryCode) -> bool:
    return code.convention is Convention.KIT
