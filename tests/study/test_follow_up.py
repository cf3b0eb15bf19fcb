import numpy as np
import pytest
from statsmodels.duration.hazard_regression import PHReg

from pseudor2_teach.study.follow_up import cohort, fits_by_follow_up


@pytest.mark.parametrize("hazard_ratio", [1, 2.5, 6])
def test_each_length_of_follow_up_agrees_with_statsmodels(hazard_ratio):
    x, time = cohort(400, hazard_ratio, seed=3)
    counts = np.array([20, 150, 400])
    slopes, fits = fits_by_follow_up(x, counts, np.log(hazard_ratio))
    for i, end in enumerate(time[counts - 1]):
        result = PHReg(np.minimum(time, end), x[:, None], status=time <= end).fit()
        assert slopes[i] == pytest.approx(result.params[0], abs=1e-5)
        assert fits.ll_full[i] == pytest.approx(result.llf)
        assert fits.ll_null[i] == pytest.approx(result.model.loglike(np.zeros(1)))
