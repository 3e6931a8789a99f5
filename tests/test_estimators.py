import pytest
from sklearn.compose import make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.utils.estimator_checks import check_estimator

import id3
from id3.estimators import ID3Classifier, ID3Regressor
from tests.tables import sample

PENGUINS = sample("Penguins").sample(frac=1, random_state=0)


@pytest.mark.parametrize("estimator", [ID3Classifier(), ID3Regressor()], ids=repr)
def test_scikit_learns_own_checks(estimator):
    results = check_estimator(estimator, on_skip=None)
    assert sum(each["status"] == "passed" for each in results) > 40


def test_a_frame_with_text_and_blanks_gives_the_librarys_tree():
    X, y = PENGUINS.drop(columns="species"), PENGUINS["species"]
    model = ID3Classifier(max_depth=3).fit(X, y)
    tree = id3.grow(PENGUINS, "species", settings=id3.Settings(max_depth=3))
    assert list(model.predict(X)) == list(tree.predict(X))
    assert dict(zip(X, model.feature_importances_, strict=True)) == tree.importances().to_dict()


def test_numbers_beside_text_in_a_list_stay_numbers():
    model = ID3Classifier().fit([[1.5, "a"], [10, "a"], [None, "a"]], [*"ABC"])
    assert model.tree_.nodes[0].threshold == 5.75


@pytest.mark.parametrize(
    ("model", "target"), [(ID3Classifier(), "species"), (ID3Regressor(), "body mass")]
)
def test_in_a_pipeline_and_a_grid_search(model, target):
    rows = PENGUINS.dropna(subset=target)
    filler = make_column_transformer((SimpleImputer(), ["bill length"]), remainder="passthrough")
    grid = {f"{type(model).__name__.lower()}__max_depth": [0, 3]}
    search = GridSearchCV(make_pipeline(filler, model), grid, cv=3)
    search.fit(rows.drop(columns=target), rows[target])
    assert search.best_score_ > 0.8 and [*search.best_params_.values()] == [3]
