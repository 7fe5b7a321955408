"""Small valid models, and edits that each break one rule."""

from mrmr_logic.terms import read_term

_COMMON = """
    complete_cases([a-8,b-8,c-8]),discretization([a-categorical,b-equal_width(2),c-equal_width(4)]),
    occupied_categories([a-4,b-2,c-4]),preparation_mode(joint),usable_example_count(8),
    excluded_example_count(1),example_count(9),candidate_count(3),selected_count(2)"""
_BINS = "discretization(equal_width(2)),feature_discretization(c,equal_width(4))"

MRMR = f"""mrmr_feature_selector([a-1.0,b-0.5,c-0.25],[a,b],[model(mrmr_feature_selector),
    options([selection_strategy(positive_mid),{_BINS}]),selection_criterion(mid),
    scoring_metric(mutual_information),redundancy_metric(mutual_information),
    selection_trace([step(a,1.0,0.0,1.0),step(b,0.5,0.125,0.375)]),redundancy_evaluations(3),
    redundancy_update_rounds(2),termination(non_positive_mid(step(c,0.25,0.75,-0.5))),{_COMMON}])"""

CMIM = f"""information_feature_selector([a-1.0,b-0.5,c-0.25],[a,b],[
    model(information_feature_selector),options([criterion(cmim),selection_strategy(top_k(3)),{_BINS}]),
    selection_criterion(cmim),scoring_metric(mutual_information),
    selection_trace([step(a,1.0,1.0),step(b,0.5,0.375)]),
    termination(non_positive_score(step(c,0.25,0.0))),{_COMMON}])"""

NMI = f"""information_feature_selector([a-1.0,b-0.5,c-0.25],[a,b],[
    model(information_feature_selector),options([criterion(nmi),threshold(0.1),{_BINS}]),
    selection_criterion(nmi),scoring_metric(normalized_mutual_information),
    removals([removed(c,a,0.75)]),{_COMMON}])"""


def edited(text, *edits):
    """The text after each `old => new`."""
    for edit in edits:
        old, new = edit.split(" => ")
        assert old in text, edit
        text = text.replace(old, new)
    return text


def model(text, *edits):
    return read_term(edited(text, *edits))


def wide(count, spec="categorical"):
    """A valid model of many features, of which one is selected."""

    def pairs(value):
        return ",".join(f"f{index}-{value(index)}" for index in range(count))

    return f"""mrmr_feature_selector([{pairs(lambda index: 1 / (1 + index // 2))}],[f0],[
        model(mrmr_feature_selector),example_count(9),candidate_count({count}),selected_count(1),
        options([selection_strategy(top_k(1)),discretization(equal_width(3))]),
        selection_criterion(mid),scoring_metric(mutual_information),
        redundancy_metric(mutual_information),selection_trace([step(f0,1.0,0.0,1.0)]),
        redundancy_evaluations(0),redundancy_update_rounds(0),termination(budget_reached),
        complete_cases([{pairs(lambda _: 9)}]),discretization([{pairs(lambda _: spec)}]),
        occupied_categories([{pairs(lambda index: 2 + index % 2)}]),preparation_mode(joint),
        usable_example_count(9),excluded_example_count(0)])"""


_TO_JMI = "cmim => jmi"
_TO_BUDGET = "non_positive_score(step(c,0.25,0.0)) => budget_reached"
_NOTHING_SELECTED = (
    "[a,b] => []",
    "selected_count(2) => selected_count(0)",
    "step(a,1.0,0.0,1.0),step(b,0.5,0.125,0.375) => ",
    "evaluations(3) => evaluations(0)",
    "rounds(2) => rounds(0)",
)

# The one rule that is broken, the model, and the edits.
INVALID = [
    ("option", MRMR, "options([ => options([criterion(jmi),"),
    ("option", MRMR, "equal_width(4) => uniform(4)"),
    ("option", CMIM, "criterion(cmim), => criterion(cmin),"),
    ("label", CMIM, "model(information => model(mrmr"),
    ("label", CMIM, "selection_criterion(cmim) => selection_criterion(jmi)"),
    ("label", NMI, "normalized_mutual => mutual"),
    ("missing-diagnostic", NMI, "removals( => removed("),
    ("missing-diagnostic", NMI, "options([ => optons(["),
    ("label", NMI, "criterion(nmi),t => t"),
    ("update-rounds", MRMR, f"rounds(2) => rounds({'9' * 4300})"),
    ("missing-option", NMI, "threshold(0.1), => "),
    ("threshold-criterion", CMIM, "options([ => options([threshold(0.5),"),
    ("positive-mid-criterion", CMIM, "top_k(3) => positive_mid"),
    ("nmi-option", NMI, "options([ => options([selection_strategy(top_k(2)),"),
    ("forced-first", CMIM, "options([ => options([forced_features([b,a]),"),
    ("occupied-bins", CMIM, "b-2 => b-3"),
    ("occupied-bins", CMIM, "b-2 => b-4", "options([ => options([missing_values(category),"),
    ("budget", CMIM, _TO_JMI),
    ("budget", CMIM, "top_k(3) => top_k(1)"),
    ("termination", CMIM, "top_k(3) => top_k(2)"),
    ("termination", CMIM, _TO_BUDGET),
    ("step-form", CMIM, "step(b,0.5,0.375) => step(b,0.5,0.125,0.375)"),
    ("step-relevance", CMIM, "step(b,0.5, => step(b,0.5000000000000001,"),
    ("step-score-range", CMIM, "0.375 => -0.375"),
    ("first-score", CMIM, "step(a,1.0,1.0) => step(a,1.0,0.9)"),
    (
        "first-relevance",
        CMIM,
        "[a,b] => [b,a]",
        "step(a,1.0,1.0),step(b,0.5,0.375) => step(b,0.5,0.5),step(a,1.0,0.5)",
    ),
    ("positive-score", CMIM, "0.375 => 0.0"),
    ("rejected-score", CMIM, "0.25,0.0 => 0.25,1.0e-9"),
    ("rejected-feature", CMIM, "step(c,0.25 => step(b,0.5"),
    ("nmi-range", NMI, "a-1.0 => a-1.5"),
    ("nmi-range", NMI, "0.75 => 1.75"),
    ("removal-form", NMI, "0.75 => high"),
    ("removal-form", NMI, "removed(c,a => removed(c,z"),
    ("nmi-threshold", NMI, "threshold(0.1) => threshold(0.25)"),
    ("nmi-candidate", NMI, "removed(c,a,0.75) => "),
    ("nmi-candidate", NMI, "removed(c => removed(b,a,0.75),removed(c"),
    ("nmi-candidate", NMI, "removed(c => removed(c,b,0.75),removed(c"),
    ("nmi-order", NMI, "[a,b] => [b,a]"),
    ("remover-score", NMI, "removed(c,a => removed(c,c"),
    ("removal-nmi", NMI, "0.75 => 0.25"),
]

_AS_INFORMATION = "mrmr_feature => information_feature"

VALID = [
    (MRMR,),
    (CMIM,),
    (NMI,),
    (MRMR, _AS_INFORMATION, "equal_width(4) => uniform(4)"),
    (CMIM, _TO_JMI, "top_k(3) => top_k(2)", "0.375 => 0.0", _TO_BUDGET),
    (CMIM, "b-2 => b-3", "options([ => options([missing_values(category),"),
    (CMIM, "0.375 => 0.0", "options([ => options([forced_features([a,b]),"),
    (CMIM, "cmim => jim", "top_k(3) => top_k(2)", "1.0,1.0 => 1.0,0.3", _TO_BUDGET),
    (
        MRMR,
        _AS_INFORMATION,
        "options([ => options([forced_features([b,a]),",
        "[a,b] => [b,a]",
        "step(a,1.0,0.0,1.0),step(b,0.5,0.125,0.375) => step(b,0.5,0.0,0.5),step(a,1.0,1.0,0.0)",
    ),
    (NMI, "threshold(0.1) => threshold(0.25)", "removed(c,a,0.75) => "),
]

_HEADER = "mrmr_feature_selector([a => %s\nm(mrmr_feature_selector([a"
_CLOSED = "selected_count(2)]) => selected_count(2)]))"

# Valid, but not under `strict`.
UNREACHABLE = [
    ("score-entropy", MRMR, "a-4 => a-1"),
    ("score-entropy", NMI, "a-4 => a-1"),
    ("redundancy-entropy", MRMR, "0.75,-0.5 => 2.75,-2.5"),
    ("float-form", MRMR, "a-1.0 => a-1"),
    ("float-form", MRMR, "1.0,0.0,1.0 => 1.0,0,1.0"),
    (
        "first-rejection",
        MRMR,
        *_NOTHING_SELECTED,
        "a-1.0,b-0.5,c-0.25 => a-0.0,b-0.0,c-0.0",
        "0.25,0.75,-0.5 => 0.0,0.0,0.0",
    ),
    ("repeated-diagnostic", MRMR, "selected_count(2) => selected_count(2),selected_count(3)"),
    ("repeated-diagnostic", MRMR, "selected_count(2) => selected_count(2),selected_count(2)"),
    ("unknown-diagnostic", MRMR, "selected_count(2) => selected_count(2),author(me)"),
    ("plain-options", MRMR, _AS_INFORMATION),
    ("header-predicate", MRMR, _HEADER % "% exported selector predicate: n/1", _CLOSED),
    ("header-count", MRMR, _HEADER % "% training example count: 10", _CLOSED),
    ("header-diagnostics", MRMR, _HEADER % "% diagnostics: [model(", _CLOSED),
    (
        "header-diagnostics",
        MRMR,
        _CLOSED,
        _HEADER % f"% diagnostics: {model(MRMR, 'joint => apart').args[2]}",
    ),
]

# Options, with Logtalk's formal term or one in its manner.
BAD_OPTIONS = [
    ("[criterion(jmim3)]", "domain_error(option,criterion(jmim3))", "did you mean jmim?"),
    ("[criterion(best)]", "domain_error(option,criterion(best))", "one of cmi, cmim, disr"),
    ("[critreion(jmi)]", "domain_error(option,critreion(jmi))", "did you mean criterion?"),
    ("[jmi]", "type_error(compound,jmi)", "did you mean criterion(jmi)?"),
    ("[forced_features([a,a])]", "domain_error(option,forced_features([a,a]))", "distinct"),
    ("[forced_features([A])]", "domain_error(option,forced_features([A]))", "atoms or numbers"),
    ("[threshold(1.5)]", "domain_error(option,threshold(1.5))", "from 0 to 1"),
    ("[discretization(uniform(1))]", "domain_error(option,discretization(uniform(1)))", "2 =< B"),
    (
        "[discretization(uniform(100001))]",
        "domain_error(option,discretization(uniform(100001)))",
        "B =< 100000",
    ),
    ("[missing_values(drop)]", "domain_error(option,missing_values(drop))", "category"),
    ("[threshold(0.5),oops]", "type_error(compound,oops)", "unknown option"),
    ("[threshold(0.5)]", "domain_error(compatible_option,threshold(0.5))", "not mrmr"),
    (
        "[criterion(nmi),forced_features([a])]",
        "domain_error(compatible_option,forced_features([a]))",
        "threshold alone",
    ),
    (
        "[forced_features([a,b,c,d,e,f,g,h,i,j,k])]",
        "domain_error(compatible_option,forced_features([a,b,c,d,e,f,g,h,i,j,k]))",
        "at most 10",
    ),
]
