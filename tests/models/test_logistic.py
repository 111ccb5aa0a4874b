import numpy as np
import pytest
from scipy import sparse
from scipy.special import expit
from sklearn.linear_model import LogisticRegression

from purlieu_models.logistic import fit_logistic_regression

ALPHA = 0.2


@pytest.mark.parametrize("weighted", [False, True])
def test_fit_logistic_regression_converges_on_rare_features(weighted):
    generator = np.random.default_rng(0)
    features = sparse.csr_array(generator.random((5000, 300)) < 0.5 / np.arange(1, 301), dtype=float)
    labels = generator.random(5000) < expit(features @ generator.normal(0, 2, 300))
    weights = generator.integers(1, 7, 5000) if weighted else None
    exact = LogisticRegression(alpha=ALPHA, solver="newton-cholesky", tol=1e-12).fit(features, labels, weights)

    model = fit_logistic_regression(features, labels, ALPHA, sample_weight=weights)

    assert model.coef_ == pytest.approx(exact.coef_, abs=0.02)
