"""scikit-learn's interface to the engine. Only this module needs scikit-learn."""

from dataclasses import dataclass
from numbers import Number
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin
from sklearn.utils import assert_all_finite
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import (
    check_consistent_length,
    check_is_fitted,
    column_or_1d,
    validate_data,
)

from .engine.builder import grow
from .errors import InputError
from .frames import Floats, as_frame
from .settings import Settings
from .wording import unused_name


@dataclass(repr=False, eq=False, kw_only=True)
class _ID3(BaseEstimator):  # type: ignore[misc]
    """The parameters are the fields of id3.Settings. After fit, `tree_` is an id3.Tree."""

    categories: str = "each"
    min_branch_rows: int = 1
    max_depth: int | None = None
    max_questions: int | None = None
    min_rows: int = 2
    min_gain: float = 0.0
    min_entropy: float = 0.0
    pruning: float = 0.0
    smoothing: float = 0.0

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = True
        return tags

    @property
    def feature_importances_(self) -> Floats:
        return self.tree_.importances()[self.tree_.features].to_numpy()

    def _fit(self, X: Any, y: Any, **more: Any) -> Self:
        frame = self._frame(X, reset=True)
        check_consistent_length(frame, y)
        target = unused_name("y", frame)
        settings = Settings(**self.get_params(), **more)
        self.tree_ = grow(frame.assign(**{target: y}), target, settings=settings)
        return self

    def _target(self, y: Any) -> NDArray[Any]:
        if y is None:
            raise InputError("This estimator requires y to be passed, but the target y is None.")
        y = column_or_1d(y, warn=True)
        assert_all_finite(y, input_name="y")
        return y

    def _frame(self, X: Any, reset: bool = False) -> pd.DataFrame:
        """A DataFrame keeps its text and its blanks, which scikit-learn's checks would refuse."""
        if not reset:
            check_is_fitted(self)
        if hasattr(X, "columns"):
            frame = as_frame(validate_data(self, X, reset=reset, skip_check_array=True))
        else:
            X = (
                np.array(X, object) if isinstance(X, list) else X
            )  # or numbers beside text turn to text
            X = validate_data(self, X, reset=reset, dtype=None, ensure_all_finite=False)
            cells = X.flat if X.dtype == object else ()
            if not all(isinstance(cell, str | Number) or pd.isna(cell) is True for cell in cells):
                raise TypeError("Each argument must be a string, a number or a blank.")
            frame = pd.DataFrame(X).infer_objects()
        numbered = [f"x{at}" for at in range(self.n_features_in_)]
        return frame.set_axis(list(getattr(self, "feature_names_in_", numbered)), axis=1)


@dataclass(repr=False, eq=False, kw_only=True)
class ID3Classifier(ClassifierMixin, _ID3):  # type: ignore[misc]
    criterion: str = "gain"

    def fit(self, X: Any, y: Any) -> Self:
        if self.criterion == "variance":
            raise InputError("Variance is for amounts. Use ID3Regressor.")
        y = self._target(y)
        check_classification_targets(y)
        self.classes_ = np.unique(y)
        return self._fit(X, y)

    def predict_proba(self, X: Any) -> Floats:
        frame = self._frame(X)
        return self.tree_.predict_proba(frame).to_numpy(copy=True)

    def predict(self, X: Any) -> NDArray[Any]:
        frame = self._frame(X)
        return np.array(self.tree_.predict(frame), self.classes_.dtype)


class ID3Regressor(RegressorMixin, _ID3):  # type: ignore[misc]
    def fit(self, X: Any, y: Any) -> Self:
        return self._fit(X, self._target(y), criterion="variance")

    def predict(self, X: Any) -> Floats:
        frame = self._frame(X)
        return self.tree_.predict(frame).to_numpy(copy=True)
